#include "transport/address.hpp"

#include <arpa/inet.h>
#include <netdb.h>

#include <array>
#include <charconv>

#include "base/error.hpp"

namespace hookline {

Address Address::resolve(const std::string& host, std::uint16_t port) {
  const addrinfo wanted{.ai_family = AF_INET};
  addrinfo* found = nullptr;
  if (getaddrinfo(host.c_str(), nullptr, &wanted, &found) != 0) {
    refuse("cannot find an IPv4 address for ", in_quotes(host));
  }
  const Address address{reinterpret_cast<const sockaddr_in*>(found->ai_addr)->sin_addr.s_addr,
                        port};
  freeaddrinfo(found);
  return address;
}

Address Address::parse(const std::string& host_and_port) {
  const std::size_t colon = host_and_port.rfind(':');
  std::uint16_t port = kDefaultPort;
  if (colon != std::string::npos) {
    const char* const end = host_and_port.data() + host_and_port.size();
    const auto parsed = std::from_chars(host_and_port.data() + colon + 1, end, port);
    if (parsed.ec != std::errc{} || parsed.ptr != end || port == 0) {
      refuse(in_quotes(host_and_port), " must be HOST or HOST:PORT, with a port from 1 to 65535");
    }
  }
  return resolve(host_and_port.substr(0, colon), port);
}

std::optional<Address> Address::from_digits(const std::string& host) {
  Address address;
  if (inet_pton(AF_INET, host.c_str(), &address.host) != 1) return std::nullopt;
  return address;
}

std::string Address::host_text() const {
  std::array<char, INET_ADDRSTRLEN> dotted{};
  return inet_ntop(AF_INET, &host, dotted.data(), dotted.size());
}

bool Address::is_private() const {
  const auto is_in = [&](std::uint32_t network, unsigned bits) {
    return (ntohl(host) ^ network) >> (32 - bits) == 0;
  };
  return is_loopback() || is_in(0x0A000000, 8) || is_in(0x64400000, 10) || is_in(0xA9FE0000, 16) ||
         is_in(0xAC100000, 12) || is_in(0xC0A80000, 16);
}

std::string Address::to_text() const { return text(host_text(), ":", port); }

}  // namespace hookline
