#ifndef HOOKLINE_OPERATIONS_ANSWERS_HPP
#define HOOKLINE_OPERATIONS_ANSWERS_HPP

// What the host's listener and the public one both answer with.

#include <filesystem>

#include <functional>

#include "output/formats.hpp"
#include "web/http.hpp"

namespace hookline {

HttpResponse json_answer(const Json& json, int status = 200);
// The file, or the part of it that the request's Range names.
HttpResponse file_answer(const HttpRequest& request, std::shared_ptr<std::istream> file);

// Answers by "METHOD /path". One that ends in "*" takes all that begin so.
class Routes {
 public:
  using Handler = std::function<HttpResponse(const HttpRequest&)>;

  void add(const std::string& route, Handler handler) { handlers_[route] = std::move(handler); }
  // What a handler throws becomes an error in JSON.
  HttpResponse answer(const HttpRequest& request) const;
  // Text that never changes, which browsers may keep. `packed` is the same in gzip, if there is
  // one.
  void add_asset(const std::string& path, HttpFields headers, const std::string& plain,
                 const std::string& packed = "");

 private:
  std::map<std::string, Handler> handlers_;
};

}  // namespace hookline

#endif
