#ifndef HOOKLINE_CLIENT_SERVER_ADDRESS_HPP
#define HOOKLINE_CLIENT_SERVER_ADDRESS_HPP

// How a client reaches a server. A browser has its own form of these.

#include "client/client.hpp"

namespace hookline {

// Takes HOST, HOST:PORT or ws://HOST:PORT, and refuses what it cannot find.
void set_server(ClientOptions& options, const std::string& address);
std::unique_ptr<Transport> connect_directly(Address server, std::uint32_t code);

}  // namespace hookline

#endif
