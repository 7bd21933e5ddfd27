#include "net/secure_connection.hpp"

namespace hookline {

void SecureConnection::send(ByteSpan message, Channel channel) {
  if (!cipher_ || closing_) return;
  cipher_->seal(channel, message, outgoing_);
  end_packet(channel);
}

void SecureConnection::end_packet(Channel channel) {
  outbox_.push_back({channel, outgoing_.size()});
  has_news_ = 1;
}

void SecureConnection::close(fb::Reason reason) {
  if (closing_) return;
  if (is_logged_in()) {
    fb::GoodbyeT goodbye;
    goodbye.reason = reason;
    send(encode(fb::Kind::Goodbye, goodbye), Channel::kReliable);
  }
  closing_ = reason;
  has_news_ = 1;
}

// Anyone can send a packet in a player's name, so only what the cipher accepts counts against them.
bool SecureConnection::open(Channel channel, ByteSpan packet, Bytes& message, double now) {
  if (!cipher_) {
    if (channel == Channel::kUnreliable) return false;
    if (has_deferred() || packet.empty()) close(fb::Reason::Malformed);
    message.assign(packet.begin(), packet.end());
  } else if (!cipher_->open(channel, packet, message)) {
    // On the reliable channel it has taken a real packet's place. The client will connect again.
    if (channel == Channel::kReliable) {
      close(is_logged_in() ? fb::Reason::TimedOut : fb::Reason::Malformed);
    }
    return false;
  }
  if (packet.size() > kMaxClientMessageBytes) close(fb::Reason::TooLarge);
  if (!messages_.take(now)) close(fb::Reason::TooFast);
  if (is_logged_in()) heard_at_ = now;
  return !closing_;
}

bool SecureConnection::defer(ByteSpan message) {
  constexpr std::size_t kMostDeferred = 64;
  if (deferred_.size() == kMostDeferred) close(fb::Reason::TooFast);
  deferred_.emplace_back(message.begin(), message.end());
  return deferred_.size() == 1;
}

Bytes SecureConnection::take_deferred() {
  Bytes message = std::move(deferred_.front());
  deferred_.pop_front();
  return message;
}

void SecureConnection::greet(const Greeting& greeting) {
  outgoing_ = greeting.server_hello;
  end_packet(Channel::kReliable);
  cipher_ = greeting.cipher;
  transcript_ = greeting.transcript;
}

void SecureConnection::log_in(Login login, double now) {
  players_ = std::move(login.players);
  heard_at_ = now;
}

void SecureConnection::hand_outbox_to(Transport& transport) {
  constexpr std::size_t kRoomKept = 2048;
  std::size_t start = 0;
  for (const auto [channel, end] : outbox_) {
    transport.send(id(), channel, ByteSpan(outgoing_).subspan(start, end - start));
    start = end;
  }
  outbox_.clear();
  outgoing_.clear();
  if (outgoing_.capacity() > kRoomKept) outgoing_.shrink_to_fit();
  has_news_ = 0;
}

}  // namespace hookline
