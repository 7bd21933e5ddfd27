#ifndef HOOKLINE_OPERATIONS_HTTP_SERVER_HPP
#define HOOKLINE_OPERATIONS_HTTP_SERVER_HPP

#include <httplib.h>

#include "output/formats.hpp"

namespace hookline {

void answer(httplib::Response& response, const Json& json, int status = 200);
// Or the part of it that the request's Range names.
void answer_with_file(const httplib::Request& request, httplib::Response& response,
                      const std::shared_ptr<std::ifstream>& file);

// The library's server, with the limits that it lacks. What a handler throws becomes an error in
// JSON.
class HttpServer : public httplib::Server {
 public:
  HttpServer();

 private:
  bool process_and_close_socket(socket_t socket) override;
};

}  // namespace hookline

#endif
