#ifndef HOOKLINE_CLIENT_LINK_SIMULATOR_HPP
#define HOOKLINE_CLIENT_LINK_SIMULATOR_HPP

#include <map>

#include "base/bytes.hpp"
#include "math/random.hpp"
#include "system/descriptor.hpp"
#include "transport/address.hpp"

namespace hookline {

// Seconds, and shares from 0 to 1. All but the round trip apply to each direction on its own.
struct Impairment {
  double round_trip = 0;
  double jitter = 0;  // a delay varies evenly by up to this much either way
  double loss = 0;
  double duplication = 0;
  double reordering = 0;  // datagrams that are held back behind later ones

  friend bool operator==(const Impairment&, const Impairment&) = default;
};

// A bad network between one client and a server: a UDP relay on loopback, below ENet.
class LinkSimulator {
 public:
  LinkSimulator(Address server, Impairment impairment, std::uint64_t seed);

  // For the client to connect to.
  Address address() const { return address_; }
  void update(double now);
  void aim_at(Address server) { server_ = server; }
  void impair(Impairment impairment) { impairment_ = impairment; }
  // As a router does when it forgets a mapping: the server sees another port from now on.
  void change_port();
  // The same, and another of this machine's addresses.
  void change_address(Address local);
  // With IP and UDP headers, in either direction.
  std::size_t largest_datagram() const { return largest_datagram_; }

 private:
  struct Datagram {
    bool is_for_server = false;
    Bytes bytes;
  };

  void take_in(bool from_client, double now);

  Address server_;
  Impairment impairment_;
  Random random_;
  Descriptor client_side_;
  Descriptor server_side_;
  Address address_;
  Address client_;
  Address source_;
  std::multimap<double, Datagram> in_flight_;
  std::size_t largest_datagram_ = 0;
};

}  // namespace hookline

#endif
