#ifndef HOOKLINE_NET_GATEWAY_HPP
#define HOOKLINE_NET_GATEWAY_HPP

#include <spdlog/fwd.h>

#include <map>

#include "net/connection.hpp"
#include "settings/settings.hpp"

namespace hookline {

class Bans;
class Lobby;

// The server's edge: connections, their limits, the handshake and encryption. The lobby sees only
// guests who have proved their keys.
class Gateway {
 public:
  Gateway(const Settings& settings, const Bans& bans, Lobby& lobby, spdlog::logger& log);

  void receive(double now);
  // Sends what is queued, and closes the connections that are due to be.
  void send(double now);
  // Stops waiting for those that were closed and should be gone by `now`, with a last word of why.
  void drop_leavers(double now);
  // Returns how many it closes.
  std::size_t close_if(fb::Reason reason, const std::function<bool(const Guest&)>& applies);

  Address address() const { return host_.address(); }
  const PublicKey& public_key() const { return identity_.public_key(); }
  const Traffic& traffic() const { return host_.traffic(); }
  std::size_t datagrams_held() const { return host_.datagrams_held(); }
  int socket() const { return host_.socket(); }
  std::size_t connection_count() const { return guest_count_ + leaving_.size(); }
  // When anything last came but inputs, which need no answer.
  double asked_at() const { return asked_at_; }

 private:
  void accept(PeerId peer, std::uint32_t version, double now);
  void handle(Guest& guest, const Host::Event& event, double arrived_at, double now);
  void greet(Guest& guest, ByteSpan message);
  void log_in(Guest& guest, ByteSpan message, double now);
  void check_time(Guest& guest, double now) const;
  void send_to(Guest& guest, double now);
  // Ends the guest's life.
  void forget(Guest& guest, fb::Reason reason);

  const Settings& settings_;
  const Bans& bans_;
  Lobby& lobby_;
  spdlog::logger& log_;
  Host host_;
  Identity identity_;
  std::vector<std::unique_ptr<Guest>> guests_;  // these two by peer
  std::vector<std::uint8_t> flags_;
  std::size_t guest_count_ = 0;
  double check_at_ = 0;
  double received_at_ = 0;
  double asked_at_ = 0;
  Bytes message_;
  std::map<PeerId, std::pair<double, fb::Reason>> leaving_;  // and by when they must be gone
};

}  // namespace hookline

#endif
