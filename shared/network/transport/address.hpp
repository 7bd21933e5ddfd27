#ifndef HOOKLINE_TRANSPORT_ADDRESS_HPP
#define HOOKLINE_TRANSPORT_ADDRESS_HPP

#include <cstdint>
#include <optional>
#include <string>

namespace hookline {

inline constexpr std::uint16_t kDefaultPort = 27600;

// IPv4, as ENet is.
struct Address {
  // Both look the name up, and refuse one that has no address.
  static Address resolve(const std::string& host, std::uint16_t port);
  static Address parse(const std::string& host_and_port);
  // Of four numbers with dots, and no port.
  static std::optional<Address> from_digits(const std::string& host);

  std::string host_text() const;
  std::string to_text() const;
  bool is_loopback() const { return (host & 0xFFU) == 127; }
  // In one of the ranges that the internet does not route.
  bool is_private() const;

  friend bool operator==(const Address&, const Address&) = default;

  std::uint32_t host = 0;  // in network byte order
  std::uint16_t port = 0;
};

}  // namespace hookline

#endif
