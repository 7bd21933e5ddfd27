#ifndef HOOKLINE_CLIENT_LOCAL_NETWORK_HPP
#define HOOKLINE_CLIENT_LOCAL_NETWORK_HPP

#include <string>
#include <vector>

#include "system/descriptor.hpp"
#include "transport/address.hpp"

namespace hookline {

// Looks for servers on the local network, and on this machine.
class LocalNetwork {
 public:
  struct Server {
    std::string name;
    std::string address;
    int players = 0;
    double heard_at = 0;
  };

  // With an address, it asks only there.
  explicit LocalNetwork(const std::string& broadcast = "");

  // Call it every frame. It gives those that have answered lately, by address.
  const std::vector<Server>& look(double now);

 private:
  void take_answers(double now);

  std::vector<Address> targets_;
  Descriptor socket_;
  std::vector<Server> servers_;
  double probe_at_ = 0;
};

// The address under which others on the local network can reach this machine.
std::string own_network_address();

}  // namespace hookline

#endif
