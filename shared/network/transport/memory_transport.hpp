#ifndef HOOKLINE_TRANSPORT_MEMORY_TRANSPORT_HPP
#define HOOKLINE_TRANSPORT_MEMORY_TRANSPORT_HPP

#include <memory>

#include "transport/transport.hpp"

namespace hookline {

// A server and its clients in one process, without a socket. Each end may have a thread of its own.
// A copy is the same network.
class MemoryNetwork {
 public:
  MemoryNetwork();

  // The server's end. There is one at a time.
  std::unique_ptr<Transport> listen() const;
  // A client's end. The server takes it to be at `from`.
  std::unique_ptr<Transport> connect(std::uint32_t code, Address from) const;

 private:
  struct Shared;
  class End;

  std::shared_ptr<Shared> shared_;
};

}  // namespace hookline

#endif
