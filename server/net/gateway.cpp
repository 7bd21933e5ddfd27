#include "net/gateway.hpp"

#include <cstring>
#include <utility>

namespace hookline {
namespace {

// Even a full server must say so, and take back a seated player.
std::size_t most_connections(const Settings& settings) { return settings.max_connections + 64; }

}  // namespace

std::size_t Gateway::peers_needed(const Settings& settings) {
  constexpr std::size_t kConnecting = 64;
  return most_connections(settings) + kConnecting;
}

Gateway::Gateway(const Settings& settings, std::unique_ptr<Transport> transport,
                 const Identity& identity, const AddressRules& addresses, const Bans& bans,
                 ConnectionListener& listener, const Log& log)
    : settings_(settings),
      transport_(std::move(transport)),
      identity_(identity),
      addresses_(addresses),
      bans_(bans),
      listener_(listener),
      log_(log),
      connections_(peers_needed(settings)),
      has_news_(connections_.size()),
      connects_(addresses, {2, 128}) {}

void Gateway::receive(double now) {
  // Whatever is read now had not yet come at the last reading.
  const double since = std::exchange(received_at_, now);
  const auto take = [&](const Transport::Event& event) {
    if (event.peer >= connections_.size()) {
      return transport_->drop(event.peer, static_cast<std::uint32_t>(fb::Reason::ServerFull));
    }
    SecureConnection* connection = connections_[event.peer].get();
    if (event.kind == Transport::Event::kPacket) {
      if (connection != nullptr) take_packet(*connection, event, {since, now});
      return;
    }
    leaving_.erase(event.peer);
    if (connection != nullptr) {
      // Its last words may be that it gives up its seats.
      while (connection->is_logged_in() && connection->has_deferred() && may_serve(now)) {
        serve(*connection, now);
      }
      forget(*connection, event.code == 0 ? fb::Reason::TimedOut : fb::Reason::Left, now);
    }
    if (event.kind == Transport::Event::kConnected) accept(event, now);
  };
  transport_->poll(std::cref(take));

  while (!turns_.is_empty() && may_serve(now)) {
    SecureConnection& connection = *connections_[turns_.pop()];
    serve(connection, now);
    if (connection.has_deferred()) turns_.push(connection.address(), connection.id());
  }
}

void Gateway::accept(const Transport::Event& event, double now) {
  const Address from = event.from;
  if (connection_count() >= most_connections(settings_)) make_room_for(from, now);
  SecureConnection& connection = *(connections_[event.peer] = std::make_unique<SecureConnection>(
                                       event.peer, from, has_news_[event.peer], now));
  ++open_count_;
  if (event.code != kProtocolVersion) connection.close(fb::Reason::OtherVersion);
  if (bans_.cover(from)) connection.close(fb::Reason::Banned);
  if (++open_from_[from.host] > addresses_.most_connections(from) ||
      !connects_.has_token(from, now)) {
    connection.close(fb::Reason::TooManyFromAddress);
  }
  if (!connection.closing()) connects_.charge(from, now);
}

// Connections that never log in cannot keep others out. The newcomer's own go first.
void Gateway::make_room_for(Address newcomer, double now) {
  if (!leaving_.empty()) {
    const auto [peer, leaver] = *leaving_.begin();
    transport_->drop(peer, static_cast<std::uint32_t>(leaver.reason));
    leaving_.erase(peer);
    return;
  }
  const auto strength = [&](const SecureConnection& connection) {
    return std::pair(connection.address().host != newcomer.host, connection.heard_at());
  };
  SecureConnection* weakest = nullptr;
  for (const auto& connection : connections_) {
    if (!connection || connection->is_logged_in()) continue;
    if (weakest == nullptr || strength(*connection) < strength(*weakest))
      weakest = connection.get();
  }
  if (weakest == nullptr) return;
  transport_->drop(weakest->id(), static_cast<std::uint32_t>(fb::Reason::SlowLogin));
  forget(*weakest, fb::Reason::SlowLogin, now);
}

void Gateway::take_packet(SecureConnection& connection, const Transport::Event& event,
                          Arrival arrival) {
  if (connection.closing() ||
      !connection.open(event.channel, event.packet, message_, arrival.latest))
    return;
  if (!connection.is_logged_in() || kind_of(message_) != fb::Kind::Inputs) {
    if (connection.defer(message_)) turns_.push(connection.address(), connection.id());
    return;
  }
  if (event.channel == Channel::kUnreliable) transport_->postpone_ping(connection.id());
  try {
    listener_.take_inputs(connection.id(), message_, arrival);
  } catch (const InputError&) {
    connection.close(fb::Reason::Malformed);
  }
}

void Gateway::serve(SecureConnection& connection, double now) {
  const Bytes message = connection.take_deferred();
  if (connection.closing()) return;
  try {
    if (connection.is_logged_in()) {
      listener_.take_request(connection.id(), message, now);
    } else if (connection.is_greeted()) {
      log_in(connection, message, now);
    } else if (const std::optional greeting = answer_hello(message, identity_)) {
      connection.greet(*greeting);
    } else {
      connection.close(fb::Reason::BadProof);
    }
  } catch (const InputError&) {
    connection.close(fb::Reason::Malformed);
  }
}

void Gateway::log_in(SecureConnection& connection, ByteSpan message, double now) {
  const std::variant checked = check_login(message, connection.transcript());
  if (const auto* reason = std::get_if<fb::Reason>(&checked)) return connection.close(*reason);
  const auto& login = std::get<Login>(checked);
  if (is_banned(connection.address(), login.players)) return connection.close(fb::Reason::Banned);
  if (const std::optional reason = listener_.arrive(connection, login, now)) {
    return connection.close(*reason);
  }
  transport_->trust(connection.id());
  connection.log_in(login, now);
}

bool Gateway::is_banned(Address address, const std::vector<Login::Player>& players) const {
  return bans_.cover(address) || std::ranges::any_of(players, [&](const Login::Player& player) {
           return bans_.cover(player.key);
         });
}

void Gateway::close_banned() {
  for (const auto& connection : connections_) {
    if (connection && is_banned(connection->address(), connection->players())) {
      connection->close(fb::Reason::Banned);
    }
  }
}

void Gateway::close_all(fb::Reason reason) {
  for (const auto& connection : connections_) {
    if (connection) connection->close(reason);
  }
}

void Gateway::check_time(SecureConnection& connection, double now) const {
  constexpr double kLongestWaitForBans = 2;
  const double silence = now - connection.heard_at();
  if (connection.is_logged_in()) {
    if (silence > settings_.idle_time) connection.close(fb::Reason::Idle);
  } else if (!bans_.are_known() && silence > kLongestWaitForBans) {
    connection.close(fb::Reason::Restarting);
  } else if (silence > settings_.login_time) {
    connection.close(fb::Reason::SlowLogin);
  }
}

void Gateway::forget(SecureConnection& connection, fb::Reason reason, double now) {
  const PeerId peer = connection.id();
  const Address address = connection.address();
  if (connection.is_logged_in()) {
    listener_.leave(peer, connection.closing().value_or(reason), now);
  } else {
    log_.debug(address.to_text(), " did not log in: ", fb::EnumNameReason(reason));
  }
  turns_.remove(address, peer);
  if (--open_from_[address.host] == 0) open_from_.erase(address.host);
  --open_count_;
  has_news_[peer] = 0;
  connections_[peer].reset();
}

void Gateway::send_to(SecureConnection& connection, double now) {
  constexpr std::size_t kMaxQueuedBytes = 512U << 10U;
  constexpr double kSecondsToLeave = 10;
  const PeerId peer = connection.id();
  connection.hand_outbox_to(*transport_);
  if (transport_->queued_bytes(peer) > kMaxQueuedBytes) {
    connection.close(fb::Reason::TooSlow);
    connection.hand_outbox_to(*transport_);
  }
  if (const std::optional reason = connection.closing()) {
    transport_->disconnect(peer, static_cast<std::uint32_t>(*reason));
    leaving_[peer] = {now + kSecondsToLeave, *reason};
    forget(connection, *reason, now);
  }
}

void Gateway::drop_leavers(double now) {
  std::erase_if(leaving_, [&](const auto& entry) {
    const auto [deadline, reason] = entry.second;
    if (now > deadline) transport_->drop(entry.first, static_cast<std::uint32_t>(reason));
    return now > deadline;
  });
}

void Gateway::send(double now) {
  if (now >= check_at_) {
    check_at_ = now + 0.25;
    for (const auto& connection : connections_) {
      if (connection) check_time(*connection, now);
    }
    drop_leavers(now);
  }
  for (std::size_t peer = 0; peer < has_news_.size(); ++peer) {
    const void* next = std::memchr(&has_news_[peer], 1, has_news_.size() - peer);
    if (next == nullptr) break;
    peer = static_cast<const std::uint8_t*>(next) - has_news_.data();
    send_to(*connections_[peer], now);
  }
  transport_->flush();
}

}  // namespace hookline
