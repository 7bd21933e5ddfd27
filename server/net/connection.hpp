#ifndef HOOKLINE_NET_CONNECTION_HPP
#define HOOKLINE_NET_CONNECTION_HPP

#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "transport/cipher.hpp"
#include "wire/messages.hpp"

namespace hookline {

// A token bucket.
class TokenBucket {
 public:
  TokenBucket(double per_second, double burst)
      : per_second_(per_second), burst_(burst), tokens_(burst) {}

  bool take(double now) {
    tokens_ = std::min(tokens_ + (now - refilled_) * per_second_, burst_);
    refilled_ = now;
    if (tokens_ < 1) return false;
    --tokens_;
    return true;
  }
  // For a message that the server has asked for.
  void grant() { ++tokens_; }

 private:
  double per_second_;
  double burst_;
  double tokens_;
  double refilled_ = 0;
};

struct Player {
  PublicKey key{};
  std::string name;
  std::set<std::string> finished_tracks;
};

// A request that cannot be met. The client is told, and stays connected.
class Refusal : public std::runtime_error {
 public:
  explicit Refusal(fb::Reason why, const std::string& words = {})
      : std::runtime_error(words.empty() ? std::string(reason_text(why)) : words), reason(why) {}

  fb::Reason reason;
};

class Room;
struct Viewer;

// One connection. Only one thread touches it at a time: its room's, or the network's.
struct Guest {
  struct Packet {
    Channel channel;
    std::size_t end;  // in `outgoing`
  };

  void send(ByteSpan message, Channel channel = Channel::kReliable) {
    if (!cipher) return;
    cipher->seal(channel, message, outgoing);
    end_packet(channel);
  }
  void end_packet(Channel channel) {
    outbox.push_back({channel, outgoing.size()});
    raise_flag();
  }
  // The gateway acts on it once what is queued has gone.
  void close(fb::Reason reason) {
    if (!closing) closing = reason;
    raise_flag();
  }
  void raise_flag() const {
    if (flag != nullptr) *flag = 1;
  }
  bool is_logged_in() const { return !players.empty(); }

  PeerId peer = 0;
  std::uint8_t* flag = nullptr;  // tells the gateway that there is something to do
  Address address;
  double heard_at = 0;  // before logging in, when it connected
  Transcript transcript;
  std::optional<Cipher> cipher;
  Bytes outgoing;
  std::vector<Packet> outbox;
  std::optional<fb::Reason> closing;
  TokenBucket messages{200, 400};
  TokenBucket requests{10, 40};
  TokenBucket chat{1, 5};

  std::vector<Player> players;
  std::uint64_t interrupted_race = 0;  // and how far it got, as it said when logging in
  std::uint32_t next_event = 0;
  Room* room = nullptr;
  Viewer* viewer = nullptr;  // while its room has a race
};

}  // namespace hookline

#endif
