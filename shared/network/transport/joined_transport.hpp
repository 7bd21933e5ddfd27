#ifndef HOOKLINE_TRANSPORT_JOINED_TRANSPORT_HPP
#define HOOKLINE_TRANSPORT_JOINED_TRANSPORT_HPP

#include <memory>

#include "transport/transport.hpp"

namespace hookline {

// A server's two listeners as one. Its address is the first's.
std::unique_ptr<Transport> join_transports(std::unique_ptr<Transport> first,
                                           std::unique_ptr<Transport> second);

}  // namespace hookline

#endif
