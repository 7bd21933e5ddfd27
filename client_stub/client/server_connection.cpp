#include "client/server_connection.hpp"

namespace hookline {

ServerConnection::ServerConnection(std::unique_ptr<Transport> transport, Credentials credentials,
                                   double now)
    : credentials_(std::move(credentials)), transport_(std::move(transport)), heard_at_(now) {}

ServerConnection::~ServerConnection() {
  transport_->flush();
  transport_->drop(kServerPeer, static_cast<std::uint32_t>(fb::Reason::Left));
}

void ServerConnection::end(fb::Reason reason, std::string_view words) {
  if (ending_) return;
  ending_ = {reason, std::string(words.empty() ? reason_text(reason) : words), !has_heard_server_};
}

void ServerConnection::poll(double now, const std::function<void(ByteSpan)>& handle) {
  // Snapshots or answers to pings come at least every second. ENet would take far longer by itself
  // to notice that they have stopped, as happens when this side's address changes.
  constexpr double kLongestSilence = 3;
  try {
    if (transport_->poll([&](const Transport::Event& event) { take(event, handle); })) {
      heard_at_ = now;
    }
  } catch (const InputError& error) {
    end(fb::Reason::Malformed, text("cannot understand the server: ", error.what()));
  } catch (const std::runtime_error& error) {
    end(fb::Reason::BadProof, error.what());
  }
  if (now - heard_at_ > kLongestSilence) end(fb::Reason::TimedOut);
}

// What anyone could have forged at most makes the client connect again.
void ServerConnection::take(const Transport::Event& event,
                            const std::function<void(ByteSpan)>& handle) {
  if (ending_) return;
  if (event.kind == Transport::Event::kConnected) return say_hello();
  if (event.kind == Transport::Event::kDisconnected) {
    const auto reason = static_cast<fb::Reason>(event.code);
    return end(!expects_goodbye_ || reason == fb::Reason::Restarting ? reason
                                                                     : fb::Reason::TimedOut);
  }
  if (!cipher_) {
    if (event.channel == Channel::kReliable) log_in(event.packet);
    return;
  }
  const std::optional message = cipher_->open(event.channel, event.packet);
  if (!message) {
    if (event.channel == Channel::kUnreliable) return;
    return end(fb::Reason::TimedOut, "the connection was tampered with");
  }
  has_heard_server_ = true;
  if (kind_of(*message) == fb::Kind::Goodbye) return end(decode<fb::GoodbyeT>(*message).reason);
  if (kind_of(*message) == fb::Kind::Welcome) {
    expects_goodbye_ = decode<fb::WelcomeT>(*message).says_goodbye;
  }
  handle(*message);
}

void ServerConnection::send(ByteSpan message, Channel channel) {
  if (cipher_) transport_->send(kServerPeer, channel, cipher_->seal(channel, message));
}

void ServerConnection::say_hello() {
  transport_->trust(kServerPeer);
  fb::ClientHelloT hello;
  hello.exchange_key.assign(exchange_.public_key().begin(), exchange_.public_key().end());
  transport_->send(kServerPeer, Channel::kReliable, encode(fb::Kind::ClientHello, hello));
}

void ServerConnection::log_in(ByteSpan server_hello) {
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
  login.was_sent = credentials_.was_sent;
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
