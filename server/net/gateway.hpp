#ifndef HOOKLINE_NET_GATEWAY_HPP
#define HOOKLINE_NET_GATEWAY_HPP

#include "net/bans.hpp"
#include "net/fair_queue.hpp"
#include "net/secure_connection.hpp"
#include "system/log.hpp"

namespace hookline {

// The server's edge: connections, their limits, the handshake and encryption. Inputs go straight
// on. All else is work that a visitor can order, so it waits its turn, at a bounded rate.
class Gateway {
 public:
  // How many peers its transport should have room for.
  static std::size_t peers_needed(const Settings& settings);

  Gateway(const Settings& settings, std::unique_ptr<Transport> transport, const Identity& identity,
          const AddressRules& addresses, const Bans& bans, ConnectionListener& listener,
          const Log& log);

  void receive(double now);
  // Sends what is queued, and closes the connections that are due to be.
  void send(double now);
  void close_banned();
  void close_all(fb::Reason reason);
  // Stops waiting for those that were closed and should be gone by `now`, with a last word of why.
  void drop_leavers(double now);

  const Transport& transport() const { return *transport_; }
  std::size_t connection_count() const { return open_count_ + leaving_.size(); }

 private:
  struct Leaver {
    double deadline = 0;
    fb::Reason reason{};
  };

  void accept(const Transport::Event& event, double now);
  void make_room_for(Address newcomer, double now);
  void take_packet(SecureConnection& connection, const Transport::Event& event, Arrival arrival);
  bool may_serve(double now) { return bans_.are_known() && work_.take(now); }
  void serve(SecureConnection& connection, double now);
  void log_in(SecureConnection& connection, ByteSpan message, double now);
  bool is_banned(Address address, const std::vector<Login::Player>& players) const;
  void check_time(SecureConnection& connection, double now) const;
  void send_to(SecureConnection& connection, double now);
  // Ends the connection's life.
  void forget(SecureConnection& connection, fb::Reason reason, double now);

  const Settings& settings_;
  const std::unique_ptr<Transport> transport_;
  const Identity identity_;
  const AddressRules& addresses_;
  const Bans& bans_;
  ConnectionListener& listener_;
  const Log& log_;
  std::vector<std::unique_ptr<SecureConnection>> connections_;  // these two by peer
  std::vector<std::uint8_t> has_news_;
  std::size_t open_count_ = 0;
  std::map<std::uint32_t, int> open_from_;  // by address
  std::map<PeerId, Leaver> leaving_;
  AddressBuckets connects_;
  FairQueue turns_;
  TokenBucket work_{1000, 32};
  double check_at_ = 0;
  double received_at_ = 0;
  Bytes message_;
};

}  // namespace hookline

#endif
