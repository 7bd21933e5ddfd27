#include "net/address_limits.hpp"

#include <ifaddrs.h>
#include <netinet/in.h>

#include <fstream>
#include <limits>
#include <sstream>

namespace hookline {
namespace {

// Docker's proxies connect from the container's gateway, and Podman's from its own address.
std::set<std::uint32_t> gateways_and_own_addresses() {
  std::set<std::uint32_t> hosts;
  std::ifstream routes("/proc/net/route");
  for (std::string line; std::getline(routes, line);) {
    std::string device;
    std::uint32_t destination = 0;
    std::uint32_t gateway = 0;
    if (std::istringstream(line) >> device >> std::hex >> destination >> gateway && gateway != 0) {
      hosts.insert(gateway);
    }
  }
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return hosts;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr == nullptr || entry->ifa_addr->sa_family != AF_INET) continue;
    const Address own{reinterpret_cast<const sockaddr_in*>(entry->ifa_addr)->sin_addr.s_addr};
    if (!own.is_loopback()) hosts.insert(own.host);
  }
  freeifaddrs(first);
  return hosts;
}

}  // namespace

AddressRules::AddressRules(const Settings& settings)
    : max_per_address_(settings.max_per_address), shared_(gateways_and_own_addresses()) {
  settings.blaming("shared_addresses", [&] {
    for (const std::string& given : settings.shared_addresses) {
      const std::optional address = Address::from_digits(given);
      if (!address) refuse(in_quotes(given), " is not an IPv4 address");
      shared_.insert(address->host);
    }
  });
}

int AddressRules::most_connections(Address address) const {
  constexpr int kFromPublicAddress = 32;
  if (max_per_address_ != 0 && !address.is_loopback() && !is_shared(address)) {
    return max_per_address_;
  }
  return is_limited(address) ? kFromPublicAddress : std::numeric_limits<int>::max();
}

bool AddressBuckets::has_token(Address address, double now) const {
  const auto found = buckets_.find(address.host);
  return found == buckets_.end() || found->second.tokens(now) >= 1;
}

void AddressBuckets::charge(Address address, double now, double count) {
  if (!rules_.is_limited(address)) return;
  if (buckets_.size() >= sweep_at_size_) {
    std::erase_if(buckets_, [&](const auto& entry) { return entry.second.is_full(now); });
    sweep_at_size_ = 2 * buckets_.size() + 64;
  }
  buckets_.try_emplace(address.host, fresh_).first->second.charge(now, count);
}

}  // namespace hookline
