#ifndef HOOKLINE_NET_FAIR_QUEUE_HPP
#define HOOKLINE_NET_FAIR_QUEUE_HPP

#include <list>
#include <map>

#include "transport/transport.hpp"

namespace hookline {

// Connections that wait for the server's attention. Addresses take turns, and so do the
// connections of each, so a visitor who asks for much delays mostly itself.
class FairQueue {
 public:
  bool is_empty() const { return waiting_.empty(); }
  void push(Address address, PeerId peer) { waiting_[address.host].push_back(peer); }

  PeerId pop() {
    auto next = waiting_.upper_bound(last_served_);
    if (next == waiting_.end()) next = waiting_.begin();
    last_served_ = next->first;
    const PeerId peer = next->second.front();
    next->second.pop_front();
    if (next->second.empty()) waiting_.erase(next);
    return peer;
  }

  void remove(Address address, PeerId peer) {
    const auto found = waiting_.find(address.host);
    if (found == waiting_.end()) return;
    found->second.remove(peer);
    if (found->second.empty()) waiting_.erase(found);
  }

 private:
  std::map<std::uint32_t, std::list<PeerId>> waiting_;
  std::uint32_t last_served_ = 0;
};

}  // namespace hookline

#endif
