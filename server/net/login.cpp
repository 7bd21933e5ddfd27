#include "net/login.hpp"

#include <algorithm>

#include "wire/names.hpp"

namespace hookline {

std::optional<Greeting> answer_hello(ByteSpan client_hello, const Identity& server) {
  if (kind_of(client_hello) != fb::Kind::ClientHello) refuse("a client must say hello first");
  const auto client_key = key_from(decode<fb::ClientHelloT>(client_hello).exchange_key);
  if (!client_key) return std::nullopt;
  const KeyExchange exchange(KeyExchange::Side::kServer);
  const std::optional cipher = exchange.agree(*client_key);
  if (!cipher) return std::nullopt;
  const Transcript transcript{server.public_key(), *client_key, exchange.public_key()};

  fb::ServerHelloT hello;
  hello.identity.assign(server.public_key().begin(), server.public_key().end());
  hello.exchange_key.assign(exchange.public_key().begin(), exchange.public_key().end());
  hello.signature = server.sign(transcript.to_sign(KeyExchange::Side::kServer));
  return Greeting{encode(fb::Kind::ServerHello, hello), *cipher, transcript};
}

std::variant<Login, fb::Reason> check_login(ByteSpan message, const Transcript& transcript) {
  if (kind_of(message) != fb::Kind::Login) refuse("a client must log in first");
  const auto request = decode<fb::LoginT>(message);
  if (request.players.empty() || request.players.size() > kMaxLocalPlayers) {
    refuse("a connection has 1 to ", kMaxLocalPlayers, " players");
  }
  const Bytes challenge = transcript.to_sign(KeyExchange::Side::kClient);
  Login login{.bookmark = {request.race, request.next_event}, .was_sent = request.was_sent};
  for (const auto& proof : request.players) {
    const auto key = key_from(proof->identity);
    if (!key || !is_signed_by(*key, challenge, proof->signature) ||
        std::ranges::count(login.players, *key, &Login::Player::key) != 0) {
      return fb::Reason::BadProof;
    }
    const auto name = visible_text(proof->name, kMaxNameLength);
    if (!name) return fb::Reason::BadName;
    login.players.push_back({*key, *name});
  }
  return login;
}

}  // namespace hookline
