#include "net/bans.hpp"

namespace hookline {

std::optional<std::string> ban_target(const std::string& given) {
  if (const auto key = key_from_hex(given)) return hex_of(*key);
  if (const auto address = Address::from_digits(given)) return address->host_text();
  return std::nullopt;
}

Bans::Bans(const Settings& settings, const AddressRules& addresses) : addresses_(addresses) {
  read(settings);
}

void Bans::read(const Settings& settings) {
  settings.blaming("allowed", [&] {
    for (const std::string& key : settings.allowed) {
      if (!key_from_hex(key)) refuse(in_quotes(key), " is not a key of 64 hex digits");
    }
  });
  from_settings_.clear();
  settings.blaming("banned", [&] {
    for (const std::string& ban : settings.banned) {
      const std::optional target = ban_target(ban);
      if (!target) refuse(in_quotes(ban), " is neither a key of 64 hex digits nor an IPv4 address");
      from_settings_.insert(*target);
    }
  });
}

bool Bans::cover(Address address) const {
  return !addresses_.is_shared(address) && has(address.host_text());
}

bool Bans::has(const std::string& target) const {
  return is_in_settings(target) || (stored_ && stored_->contains(target));
}

}  // namespace hookline
