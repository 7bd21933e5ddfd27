#ifndef HOOKLINE_TRANSPORT_IDENTITY_HPP
#define HOOKLINE_TRANSPORT_IDENTITY_HPP

#include <array>
#include <filesystem>
#include <optional>
#include <string>

#include "base/bytes.hpp"

namespace hookline {

using PublicKey = std::array<std::uint8_t, 32>;

// The Ed25519 key pair of a player or a server.
class Identity {
 public:
  static Identity generate();
  // Makes the file, readable by its owner alone, if it is not there.
  static Identity from_file(const std::filesystem::path& file);

  const PublicKey& public_key() const { return public_key_; }
  Bytes sign(ByteSpan message) const;

 private:
  explicit Identity(const std::array<std::uint8_t, 32>& seed);

  PublicKey public_key_{};
  std::array<std::uint8_t, 64> secret_key_{};
};

bool is_signed_by(const PublicKey& key, ByteSpan message, ByteSpan signature);
std::optional<PublicKey> key_from(ByteSpan bytes);
std::optional<PublicKey> key_from_hex(std::string_view digits);
std::string hex_of(ByteSpan bytes);
std::string base64_of(ByteSpan bytes);
// Line breaks are skipped.
std::optional<Bytes> from_base64(std::string_view letters);
Bytes hmac_sha256(ByteSpan secret, std::string_view message);
std::uint64_t unpredictable_number();
// Takes the same time wherever they differ.
bool is_same_secret(std::string_view a, std::string_view b);

// Creates a file whole or not at all, and never replaces one.
void create_private_file(const std::filesystem::path& file, std::string_view contents);

// Everything here that uses libsodium calls this first.
void start_sodium();

}  // namespace hookline

#endif
