#include "support/http.hpp"

#include <httplib.h>

namespace hookline::test {

HttpReply http_get(const std::string& address, const std::string& path) {
  const httplib::Result result = httplib::Client(address).Get(path);
  return result ? HttpReply{result->status, result->body} : HttpReply{};
}

}  // namespace hookline::test
