#include "client/connection.hpp"

namespace hookline {

Connection::Connection(Address server, Credentials credentials, double now)
    : credentials_(std::move(credentials)),
      peer_(host_.connect(server, kProtocolVersion)),
      heard_at_(now) {}

Connection::~Connection() {
  host_.flush();
  host_.drop(peer_, static_cast<std::uint32_t>(fb::Reason::Left));
}

void Connection::poll(double now, const std::function<void(ByteSpan)>& handle) {
  // Snapshots or answers to pings come at least every second. ENet would take far longer by itself
  // to notice that they have stopped, as happens when this side's address changes.
  constexpr double kLongestSilence = 3;
  const auto end = [&](fb::Reason reason, std::string_view words) {
    if (!ending_) ending_ = {reason, std::string(words)};
  };
  const std::uint64_t received_before = traffic().bytes_received;
  try {
    host_.poll([&](const Host::Event& event) {
      if (ending_) return;
      if (event.kind == Host::Event::kConnected) {
        say_hello();
      } else if (event.kind == Host::Event::kDisconnected) {
        end(static_cast<fb::Reason>(event.code), reason_text(static_cast<fb::Reason>(event.code)));
      } else if (!cipher_) {
        log_in(event.packet);
      } else if (const auto message = cipher_->open(event.channel, event.packet)) {
        handle(*message);
      } else if (event.channel == Channel::kReliable) {
        end(fb::Reason::TimedOut, "the connection was tampered with");
      }
    });
  } catch (const InputError& error) {
    end(fb::Reason::Malformed, text("cannot understand the server: ", error.what()));
  } catch (const std::runtime_error& error) {
    end(fb::Reason::BadProof, error.what());
  }
  if (traffic().bytes_received != received_before) heard_at_ = now;
  if (now - heard_at_ > kLongestSilence) {
    end(fb::Reason::TimedOut, reason_text(fb::Reason::TimedOut));
  }
}

void Connection::send(ByteSpan message, Channel channel) {
  if (cipher_) host_.send(peer_, channel, cipher_->seal(channel, message));
}

void Connection::say_hello() {
  fb::ClientHelloT hello;
  hello.exchange_key.assign(exchange_.public_key().begin(), exchange_.public_key().end());
  host_.send(peer_, Channel::kReliable, encode(fb::Kind::ClientHello, hello));
}

void Connection::log_in(ByteSpan server_hello) {
  if (kind_of(server_hello) != fb::Kind::ServerHello) refuse("it did not begin with its greeting");
  const auto hello = decode<fb::ServerHelloT>(server_hello);
  const Transcript transcript{key_from(hello.identity).value_or(PublicKey{}),
                              exchange_.public_key(),
                              key_from(hello.exchange_key).value_or(PublicKey{})};
  if (!is_signed_by(transcript.server_identity, transcript.to_sign(KeyExchange::Side::kServer),
                    hello.signature)) {
    throw std::runtime_error("the server could not prove its key");
  }
  credentials_.check_server(transcript.server_identity);
  cipher_ = exchange_.agree(transcript.server_exchange);

  fb::LoginT login;
  login.race = credentials_.interrupted_race;
  login.next_event = credentials_.next_event;
  for (const LocalPlayer& player : credentials_.players) {
    fb::PlayerProofT& proof = add_to(login.players);
    proof.name = player.name;
    proof.identity.assign(player.identity.public_key().begin(), player.identity.public_key().end());
    proof.signature = player.identity.sign(transcript.to_sign(KeyExchange::Side::kClient));
  }
  send(encode(fb::Kind::Login, login));
}

}  // namespace hookline
