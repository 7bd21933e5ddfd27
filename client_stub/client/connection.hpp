#ifndef HOOKLINE_CLIENT_CONNECTION_HPP
#define HOOKLINE_CLIENT_CONNECTION_HPP

#include "transport/cipher.hpp"
#include "wire/messages.hpp"

namespace hookline {

struct LocalPlayer {
  Identity identity;
  std::string name;
};

struct Credentials {
  std::vector<LocalPlayer> players;
  // Throws, with words for the player, if the server's key is not to be trusted.
  std::function<void(const PublicKey&)> check_server;
  std::uint64_t interrupted_race = 0;
  std::uint32_t next_event = 0;
};

// One attempt at an encrypted, logged-in link to a server.
class Connection {
 public:
  struct Ending {
    fb::Reason reason;
    std::string words;
  };

  Connection(Address server, Credentials credentials, double now);
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // Hands over each message that has arrived. If `handle` throws, the connection ends.
  void poll(double now, const std::function<void(ByteSpan)>& handle);
  // Does nothing before the handshake.
  void send(ByteSpan message, Channel channel = Channel::kReliable);
  void flush() { host_.flush(); }
  void postpone_ping() { host_.postpone_ping(peer_); }

  const std::optional<Ending>& ending() const { return ending_; }
  double round_trip() const { return host_.round_trip(peer_); }
  const Traffic& traffic() const { return host_.traffic(); }
  int socket() const { return host_.socket(); }

 private:
  void say_hello();
  void log_in(ByteSpan server_hello);

  Credentials credentials_;
  Host host_;
  PeerId peer_;
  KeyExchange exchange_{KeyExchange::Side::kClient};
  std::optional<Cipher> cipher_;
  double heard_at_;
  std::optional<Ending> ending_;
};

}  // namespace hookline

#endif
