#ifndef HOOKLINE_NET_BANS_HPP
#define HOOKLINE_NET_BANS_HPP

#include "net/address_limits.hpp"
#include "transport/identity.hpp"

namespace hookline {

// The usual spelling of a key in hex or an IPv4 address; nothing for any other text.
std::optional<std::string> ban_target(const std::string& given);

// Who is kept out, by the settings or by the host's orders.
class Bans {
 public:
  Bans(const Settings& settings, const AddressRules& addresses);

  // Refuses a ban or an allowed key that is malformed.
  void read(const Settings& settings);
  // Until this is first called, nobody may log in.
  void set_stored(std::set<std::string> targets) { stored_ = std::move(targets); }
  bool are_known() const { return stored_.has_value(); }

  // Never an address that all players share.
  bool cover(Address address) const;
  bool cover(const PublicKey& key) const { return has(hex_of(key)); }
  bool is_in_settings(const std::string& target) const { return from_settings_.contains(target); }
  bool has(const std::string& target) const;

 private:
  const AddressRules& addresses_;
  std::set<std::string> from_settings_;
  std::optional<std::set<std::string>> stored_;
};

}  // namespace hookline

#endif
