#ifndef HOOKLINE_NET_DISCOVERY_HPP
#define HOOKLINE_NET_DISCOVERY_HPP

#include <functional>
#include <optional>

#include "system/descriptor.hpp"
#include "system/log.hpp"
#include "transport/address.hpp"

namespace hookline {

// Answers players on the local network who look for servers. It never speaks first, and no answer
// is larger than its probe, so it cannot be used to flood anyone.
class Discovery {
 public:
  // For a server that listens on `served`.
  Discovery(bool is_wanted, const std::string& name, Address served, const Log& log);

  void answer(double now, const std::function<std::size_t()>& count_players);

 private:
  const std::string& name_;  // which the host can change
  const Address served_;
  std::optional<Descriptor> socket_;
  double answer_at_ = 0;
};

}  // namespace hookline

#endif
