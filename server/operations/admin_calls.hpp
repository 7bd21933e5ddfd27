#ifndef HOOKLINE_OPERATIONS_ADMIN_CALLS_HPP
#define HOOKLINE_OPERATIONS_ADMIN_CALLS_HPP

#include "operations/public_pages.hpp"

namespace hookline {

using AdminCall = std::function<Json(const Json& body)>;

// What `hookline admin` can ask, by "METHOD /path". Any thread may call them but the races'.
std::map<std::string, AdminCall> admin_calls(Server& server, PublicPages& pages);

}  // namespace hookline

#endif
