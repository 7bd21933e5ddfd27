#ifndef HOOKLINE_TRANSPORT_CIPHER_HPP
#define HOOKLINE_TRANSPORT_CIPHER_HPP

#include <optional>

#include "transport/identity.hpp"
#include "transport/transport.hpp"

namespace hookline {

struct PacketCounts {
  std::int64_t sent = 0;
  std::int64_t arrived = 0;
};

// Encrypts and authenticates one connection's packets, and accepts each at most once.
class Cipher {
 public:
  using Key = std::array<std::uint8_t, 32>;

  Cipher(const Key& receiving, const Key& sending) : receiving_(receiving), sending_(sending) {}

  // Appends the packet.
  void seal(Channel channel, ByteSpan message, Bytes& packets);
  Bytes seal(Channel channel, ByteSpan message) {
    Bytes packet;
    seal(channel, message, packet);
    return packet;
  }
  // Nothing for a packet that is forged, damaged, replayed or far out of date.
  bool open(Channel channel, ByteSpan packet, Bytes& message);
  std::optional<Bytes> open(Channel channel, ByteSpan packet) {
    Bytes message;
    return open(channel, packet, message) ? std::optional(std::move(message)) : std::nullopt;
  }

  // Of the other side's unreliable packets.
  PacketCounts packet_counts() const {
    return {static_cast<std::int64_t>(expected_[static_cast<std::size_t>(Channel::kUnreliable)]),
            arrived_};
  }

 private:
  Key receiving_;
  Key sending_;
  std::array<std::uint64_t, 2> sent_{};  // both by channel
  std::array<std::uint64_t, 2> expected_{};
  std::int64_t arrived_ = 0;
  std::uint64_t seen_ = 0;  // bit i: the unreliable packet i before the newest has arrived
};

// One side's throwaway X25519 keys for one connection.
class KeyExchange {
 public:
  enum class Side { kClient, kServer };

  explicit KeyExchange(Side side);

  const PublicKey& public_key() const { return public_key_; }
  // Nothing if the other side's key is unusable.
  std::optional<Cipher> agree(const PublicKey& other) const;

 private:
  Side side_;
  PublicKey public_key_{};
  Cipher::Key secret_key_{};
};

// The keys of one connection. Signing them proves an identity for that connection alone.
struct Transcript {
  PublicKey server_identity{};
  PublicKey client_exchange{};
  PublicKey server_exchange{};

  Bytes to_sign(KeyExchange::Side signer) const;
};

}  // namespace hookline

#endif
