#ifndef HOOKLINE_TRANSPORT_ENET_TRANSPORT_HPP
#define HOOKLINE_TRANSPORT_ENET_TRANSPORT_HPP

#include <memory>

#include "transport/transport.hpp"

namespace hookline {

// ENet over UDP, for about this many peers. On 0.0.0.0 it answers each from the address it called.
std::unique_ptr<Transport> listen_with_enet(Address address, std::size_t peers);
std::unique_ptr<Transport> connect_with_enet(Address server, std::uint32_t code);

}  // namespace hookline

#endif
