#include "transport/identity.hpp"

#include <sodium.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "base/error.hpp"

namespace hookline {
namespace {

constexpr std::string_view kKeyFileLabel = "hookline-secret-key-1";

std::array<std::uint8_t, 32> random_seed() {
  start_sodium();
  std::array<std::uint8_t, 32> seed{};
  randombytes_buf(seed.data(), seed.size());
  return seed;
}

std::array<std::uint8_t, 32> digest_of(std::string_view secret) {
  std::array<std::uint8_t, 32> digest{};
  crypto_generichash(digest.data(), digest.size(), bytes_of(std::span(secret)).data(),
                     secret.size(), nullptr, 0);
  return digest;
}

}  // namespace

void start_sodium() {
  if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
}

Identity::Identity(const std::array<std::uint8_t, 32>& seed) {
  start_sodium();
  crypto_sign_seed_keypair(public_key_.data(), secret_key_.data(), seed.data());
}

Identity Identity::generate() { return Identity(random_seed()); }

Identity Identity::from_file(const std::filesystem::path& file) {
  if (!exists(file)) {
    create_private_file(file, text(kKeyFileLabel, " ", hex_of(random_seed()), "\n"));
  }
  std::ifstream in(file);
  if (!in) refuse(file.string(), ": ", std::generic_category().message(errno));
  std::string label;
  std::string digits;
  in >> label >> digits;
  const auto seed = key_from_hex(digits);
  if (label != kKeyFileLabel || !seed) {
    refuse(file.string(),
           ":1: this is not a Hookline key; restore it from a backup, or move it away to get a new "
           "identity");
  }
  return Identity(*seed);
}

Bytes Identity::sign(ByteSpan message) const {
  Bytes signature(crypto_sign_BYTES);
  crypto_sign_detached(signature.data(), nullptr, message.data(), message.size(),
                       secret_key_.data());
  return signature;
}

bool is_signed_by(const PublicKey& key, ByteSpan message, ByteSpan signature) {
  return signature.size() == crypto_sign_BYTES &&
         crypto_sign_verify_detached(signature.data(), message.data(), message.size(),
                                     key.data()) == 0;
}

std::optional<PublicKey> key_from(ByteSpan bytes) {
  PublicKey key{};
  if (bytes.size() != key.size()) return std::nullopt;
  std::ranges::copy(bytes, key.begin());
  return key;
}

std::optional<PublicKey> key_from_hex(std::string_view digits) {
  PublicKey key{};
  const bool is_key = digits.size() == 2 * key.size() &&
                      sodium_hex2bin(key.data(), key.size(), digits.data(), digits.size(), nullptr,
                                     nullptr, nullptr) == 0;
  return is_key ? std::optional(key) : std::nullopt;
}

std::string hex_of(ByteSpan bytes) {
  std::string digits(2 * bytes.size(), '\0');
  sodium_bin2hex(digits.data(), digits.size() + 1, bytes.data(), bytes.size());
  return digits;
}

std::string base64_of(ByteSpan bytes) {
  std::string letters(sodium_base64_encoded_len(bytes.size(), sodium_base64_VARIANT_ORIGINAL) - 1,
                      '\0');
  sodium_bin2base64(letters.data(), letters.size() + 1, bytes.data(), bytes.size(),
                    sodium_base64_VARIANT_ORIGINAL);
  return letters;
}

std::optional<Bytes> from_base64(std::string_view letters) {
  Bytes bytes(letters.size());
  std::size_t size = 0;
  if (sodium_base642bin(bytes.data(), bytes.size(), letters.data(), letters.size(), "\n", &size,
                        nullptr, sodium_base64_VARIANT_ORIGINAL) != 0) {
    return std::nullopt;
  }
  bytes.resize(size);
  return bytes;
}

Bytes hmac_sha256(ByteSpan secret, std::string_view message) {
  start_sodium();
  Bytes code(crypto_auth_hmacsha256_BYTES);
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, secret.data(), secret.size());
  crypto_auth_hmacsha256_update(&state, bytes_of(std::span(message)).data(), message.size());
  crypto_auth_hmacsha256_final(&state, code.data());
  return code;
}

std::uint64_t unpredictable_number() { return checksum(random_seed()); }

bool is_same_secret(std::string_view a, std::string_view b) {
  return crypto_verify_32(digest_of(a).data(), digest_of(b).data()) == 0;
}

void create_private_file(const std::filesystem::path& file, std::string_view contents) {
#ifdef __EMSCRIPTEN__
  // A page's files are its own, and cannot be linked.
  std::ofstream(file) << contents;
#else
  std::string draft = file.string() + ".XXXXXX";
  const int descriptor = mkstemp(draft.data());
  const bool is_there =
      descriptor >= 0 &&
      write(descriptor, contents.data(), contents.size()) == std::ssize(contents) &&
      fsync(descriptor) == 0 && (link(draft.c_str(), file.c_str()) == 0 || errno == EEXIST);
  const int error = errno;
  if (descriptor >= 0) {
    close(descriptor);
    unlink(draft.c_str());
  }
  if (!is_there) {
    throw std::system_error(error, std::generic_category(), text("cannot write ", file.string()));
  }
#endif
}

}  // namespace hookline
