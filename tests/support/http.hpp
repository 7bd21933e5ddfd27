#ifndef HOOKLINE_TESTS_SUPPORT_HTTP_HPP
#define HOOKLINE_TESTS_SUPPORT_HTTP_HPP

#include <string>

namespace hookline::test {

struct HttpReply {
  int status = 0;  // 0 if nothing answered
  std::string body;
};

HttpReply http_get(const std::string& address, const std::string& path);

}  // namespace hookline::test

#endif
