#ifndef HOOKLINE_WEB_WEBSOCKET_CLIENT_HPP
#define HOOKLINE_WEB_WEBSOCKET_CLIENT_HPP

#include <memory>

#include "transport/transport.hpp"

namespace hookline {

// Given the code to connect with, it begins a connection.
using Connector = std::function<std::unique_ptr<Transport>(std::uint32_t)>;

// For a server's page, such as "ws://example.org:27680". It refuses a name that has no address.
Connector websocket_connector(const std::string& url);

}  // namespace hookline

#endif
