#ifndef HOOKLINE_NET_SECURE_CONNECTION_HPP
#define HOOKLINE_NET_SECURE_CONNECTION_HPP

#include <list>

#include "net/login.hpp"
#include "net/token_bucket.hpp"

namespace hookline {

// One connection's encryption, limits and queues. What it sends waits here for the gateway.
class SecureConnection final : public Connection {
 public:
  // It sets `has_news` whenever there is something to send or do.
  SecureConnection(PeerId id, Address address, std::uint8_t& has_news, double now)
      : Connection(id, address), has_news_(has_news), heard_at_(now) {}

  void send(ByteSpan message, Channel channel) override;
  void expect_reply() override { messages_.give_back(); }
  PacketCounts packet_counts() const override {
    return cipher_ ? cipher_->packet_counts() : PacketCounts{};
  }
  void close(fb::Reason reason) override;

  // Returns whether the packet holds a message to act on. One that breaks a limit closes it.
  bool open(Channel channel, ByteSpan packet, Bytes& message, double now);
  // Keeps a message until it is its turn, and returns whether it is the only one.
  bool defer(ByteSpan message);
  bool has_deferred() const { return !deferred_.empty(); }
  Bytes take_deferred();

  void greet(const Greeting& greeting);
  bool is_greeted() const { return cipher_.has_value(); }
  const Transcript& transcript() const { return transcript_; }
  void log_in(Login login, double now);
  bool is_logged_in() const { return !players_.empty(); }
  const std::vector<Login::Player>& players() const { return players_; }

  // Before logging in, when it connected.
  double heard_at() const { return heard_at_; }
  const std::optional<fb::Reason>& closing() const { return closing_; }
  void hand_outbox_to(Transport& transport);

 private:
  struct Packet {
    Channel channel;
    std::size_t end;  // in `outgoing_`
  };

  void end_packet(Channel channel);

  std::uint8_t& has_news_;
  std::optional<fb::Reason> closing_;
  std::optional<Cipher> cipher_;
  TokenBucket messages_{200, 400};
  double heard_at_;
  Bytes outgoing_;
  std::vector<Packet> outbox_;
  std::vector<Login::Player> players_;
  std::list<Bytes> deferred_;
  Transcript transcript_;
};

}  // namespace hookline

#endif
