#ifndef HOOKLINE_OPERATIONS_HTTP_CALL_HPP
#define HOOKLINE_OPERATIONS_HTTP_CALL_HPP

#include "web/http.hpp"

namespace hookline {

// Asks "HOST:PORT" or a URL, to which the request's path is added, and waits. If no answer comes in
// time, the status is 0 and the body says why. It follows no redirection.
HttpResponse http_call(const std::string& address, const HttpRequest& request, double seconds,
                       bool may_use_proxy = false);

}  // namespace hookline

#endif
