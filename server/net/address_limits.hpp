#ifndef HOOKLINE_NET_ADDRESS_LIMITS_HPP
#define HOOKLINE_NET_ADDRESS_LIMITS_HPP

#include <map>
#include <set>

#include "net/token_bucket.hpp"
#include "settings/settings.hpp"

namespace hookline {

// Which addresses stand for one visitor, and which may stand for everybody. Behind rootless Docker
// or a proxy all players have one address, so a fixed limit or a ban there would hit them all.
class AddressRules {
 public:
  // Asks the system for this machine's gateways and addresses.
  explicit AddressRules(const Settings& settings);

  bool is_shared(Address address) const { return shared_.contains(address.host); }
  // Whether the built-in limits for each address hold. The others only have to share fairly.
  bool is_limited(Address address) const { return !address.is_private() && !is_shared(address); }
  int most_connections(Address address) const;

 private:
  int max_per_address_;
  std::set<std::uint32_t> shared_;
};

// A token bucket for each address that is limited.
class AddressBuckets {
 public:
  AddressBuckets(const AddressRules& rules, TokenBucket fresh) : rules_(rules), fresh_(fresh) {}

  bool has_token(Address address, double now) const;
  void charge(Address address, double now, double count = 1);

 private:
  const AddressRules& rules_;
  const TokenBucket fresh_;
  std::map<std::uint32_t, TokenBucket> buckets_;
  std::size_t sweep_at_size_ = 0;
};

}  // namespace hookline

#endif
