#ifndef HOOKLINE_CLIENT_SERVER_CONNECTION_HPP
#define HOOKLINE_CLIENT_SERVER_CONNECTION_HPP

#include <memory>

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
  bool was_sent = false;
};

// One attempt at an encrypted, logged-in link to a server.
class ServerConnection {
 public:
  struct Ending {
    fb::Reason reason;
    std::string words;
    bool could_be_forged = false;  // it came before anything that only the server could have sent
  };

  // `transport` is connecting.
  ServerConnection(std::unique_ptr<Transport> transport, Credentials credentials, double now);
  ~ServerConnection();
  ServerConnection(const ServerConnection&) = delete;
  ServerConnection& operator=(const ServerConnection&) = delete;

  // Hands over each message that has arrived. If `handle` throws, the connection ends.
  void poll(double now, const std::function<void(ByteSpan)>& handle);
  // Does nothing before the handshake.
  void send(ByteSpan message, Channel channel = Channel::kReliable);
  void flush() { transport_->flush(); }
  void postpone_ping() { transport_->postpone_ping(kServerPeer); }

  const std::optional<Ending>& ending() const { return ending_; }
  double round_trip() const { return transport_->round_trip(kServerPeer); }
  bool is_stream() const { return transport_->is_stream(); }
  Traffic traffic() const { return transport_->traffic(); }
  int socket() const { return transport_->descriptors().front(); }

 private:
  void say_hello();
  void log_in(ByteSpan server_hello);
  void take(const Transport::Event& event, const std::function<void(ByteSpan)>& handle);
  void end(fb::Reason reason, std::string_view words = {});

  Credentials credentials_;
  std::unique_ptr<Transport> transport_;
  KeyExchange exchange_{KeyExchange::Side::kClient};
  std::optional<Cipher> cipher_;
  double heard_at_;
  bool has_heard_server_ = false;
  bool expects_goodbye_ = false;
  std::optional<Ending> ending_;
};

}  // namespace hookline

#endif
