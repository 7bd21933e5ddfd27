#include "transport/cipher.hpp"

#include <sodium.h>

#include <cstring>

namespace hookline {
namespace {

constexpr std::size_t kTagBytes = crypto_aead_chacha20poly1305_ietf_ABYTES;
constexpr std::uint64_t kWindow = 64;

// Reliable packets arrive in order, so their number goes without saying. The others start with its
// low 16 bits.
std::size_t prefix_size(Channel channel) { return channel == Channel::kReliable ? 0 : 2; }

auto nonce_of(Channel channel, std::uint64_t number) {
  std::array<std::uint8_t, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonce{
      static_cast<std::uint8_t>(channel)};
  std::memcpy(&nonce[4], &number, sizeof number);
  return nonce;
}

}  // namespace

void Cipher::seal(Channel channel, ByteSpan message, Bytes& packets) {
  const std::uint64_t number = sent_[static_cast<std::size_t>(channel)]++;
  const std::size_t prefix = prefix_size(channel);
  const std::size_t size = prefix + message.size() + kTagBytes;
  packets.resize(packets.size() + size);
  const std::span packet = std::span(packets).last(size);
  std::memcpy(packet.data(), &number, prefix);
  crypto_aead_chacha20poly1305_ietf_encrypt(&packet[prefix], nullptr, message.data(),
                                            message.size(), nullptr, 0, nullptr,
                                            nonce_of(channel, number).data(), sending_.data());
}

bool Cipher::open(Channel channel, ByteSpan packet, Bytes& message) {
  const std::size_t prefix = prefix_size(channel);
  if (packet.size() <= prefix + kTagBytes) return false;
  std::uint64_t& expected = expected_[static_cast<std::size_t>(channel)];
  std::uint64_t number = expected;
  if (channel == Channel::kUnreliable) {
    const auto ahead =
        static_cast<std::int16_t>((packet[0] | unsigned{packet[1]} << 8U) - expected);
    number += ahead;
    const auto age = static_cast<std::uint64_t>(-1 - ahead);
    if (ahead < 0 && (age >= kWindow || age >= expected || (seen_ >> age & 1U) != 0)) {
      return false;
    }
  }
  message.resize(packet.size() - prefix - kTagBytes);
  if (crypto_aead_chacha20poly1305_ietf_decrypt(
          message.data(), nullptr, nullptr, &packet[prefix], packet.size() - prefix, nullptr, 0,
          nonce_of(channel, number).data(), receiving_.data()) != 0) {
    return false;
  }
  const std::uint64_t next = std::max(expected, number + 1);
  if (channel == Channel::kUnreliable) {
    ++arrived_;
    seen_ = (next - expected < kWindow ? seen_ << (next - expected) : 0) |
            std::uint64_t{1} << (next - 1 - number);
  }
  expected = next;
  return true;
}

KeyExchange::KeyExchange(Side side) : side_(side) {
  start_sodium();
  crypto_kx_keypair(public_key_.data(), secret_key_.data());
}

std::optional<Cipher> KeyExchange::agree(const PublicKey& other) const {
  Cipher::Key receiving{};
  Cipher::Key sending{};
  const auto derive =
      side_ == Side::kClient ? crypto_kx_client_session_keys : crypto_kx_server_session_keys;
  if (derive(receiving.data(), sending.data(), public_key_.data(), secret_key_.data(),
             other.data()) != 0) {
    return std::nullopt;
  }
  return Cipher(receiving, sending);
}

Bytes Transcript::to_sign(KeyExchange::Side signer) const {
  const std::string_view label =
      signer == KeyExchange::Side::kServer ? "hookline server" : "hookline player";
  Bytes message(label.begin(), label.end());
  for (const PublicKey& key : {server_identity, client_exchange, server_exchange}) {
    message.insert(message.end(), key.begin(), key.end());
  }
  return message;
}

}  // namespace hookline
