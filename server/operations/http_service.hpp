#ifndef HOOKLINE_OPERATIONS_HTTP_SERVICE_HPP
#define HOOKLINE_OPERATIONS_HTTP_SERVICE_HPP

#include <memory>

#include "server/server.hpp"

namespace hookline {

// A server's health, metrics, API, page and admin calls, on threads of their own.
class HttpService {
 public:
  // It is listening when it returns, and has left its address and token in the data folder.
  HttpService(Server& server, const Log& log);
  ~HttpService();
  HttpService(const HttpService&) = delete;
  HttpService& operator=(const HttpService&) = delete;

  // Takes no more requests, and waits up to this long for the answers that are under way.
  void close(double seconds);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace hookline

#endif
