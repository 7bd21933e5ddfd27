#include "net/gateway.hpp"

#include <spdlog/logger.h>

#include "lobby/lobby.hpp"
#include "net/bans.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

constexpr std::size_t kMaxQueuedBytes = 512U << 10U;
constexpr std::size_t kSlotsForLoggingIn =
    64;  // even a full server must say so, and take back a seated player
constexpr double kSecondsToLeave = 10;

}  // namespace

Gateway::Gateway(const Settings& settings, const Bans& bans, Lobby& lobby, spdlog::logger& log)
    : settings_(settings),
      bans_(bans),
      lobby_(lobby),
      log_(log),
      host_(settings.blaming("bind",
                             [&] {
                               return Address::resolve(settings.bind,
                                                       static_cast<std::uint16_t>(settings.port));
                             }),
            settings.max_connections + kSlotsForLoggingIn),
      identity_(Identity::from_file(DataFolder{settings.data}.server_key())),
      guests_(settings.max_connections + kSlotsForLoggingIn),
      flags_(guests_.size()) {}

// Clients set their clocks by when their inputs arrive, which a long sleep must not blur.
void Gateway::receive(double now) {
  constexpr double kLongSleep = 0.01;
  const double since = std::exchange(received_at_, now);
  const bool has_slept = now - since > kLongSleep;
  const auto take = [&](const Host::Event& event) {
    if (event.channel == Channel::kReliable) asked_at_ = now;
    Guest* guest = guests_[event.peer].get();
    if (event.kind == Host::Event::kPacket) {
      const double arrived_at = has_slept ? std::clamp(now - event.waited, since, now) : since;
      if (guest != nullptr && !guest->closing) handle(*guest, event, arrived_at, now);
      return;
    }
    leaving_.erase(event.peer);
    if (guest != nullptr) forget(*guest, event.code == 0 ? fb::Reason::TimedOut : fb::Reason::Left);
    if (event.kind == Host::Event::kConnected) accept(event.peer, event.code, now);
  };
  host_.poll(std::cref(take), has_slept);
}

void Gateway::accept(PeerId peer, std::uint32_t version, double now) {
  Guest& guest = *(guests_[peer] = std::make_unique<Guest>());
  ++guest_count_;
  guest.flag = &flags_[peer];
  guest.peer = peer;
  guest.address = host_.address_of(peer);
  guest.heard_at = now;
  const auto is_neighbour = [&](const auto& other) {
    return other && other->address.host == guest.address.host;
  };
  if (version != kProtocolVersion) guest.close(fb::Reason::OtherVersion);
  if (bans_.cover(guest)) guest.close(fb::Reason::Banned);
  if (!guest.address.is_loopback() &&
      std::ranges::count_if(guests_, is_neighbour) > settings_.max_per_address) {
    guest.close(fb::Reason::TooManyFromAddress);
  }
}

void Gateway::handle(Guest& guest, const Host::Event& event, double arrived_at, double now) {
  if (event.packet.size() > kMaxClientMessageBytes) guest.close(fb::Reason::TooLarge);
  if (!guest.messages.take(now)) guest.close(fb::Reason::TooFast);
  if (guest.closing) return;
  try {
    if (!guest.cipher) return greet(guest, event.packet);
    if (!guest.cipher->open(event.channel, event.packet, message_)) {
      // Duplicates and stragglers are normal on the unreliable channel.
      if (event.channel == Channel::kReliable) guest.close(fb::Reason::Malformed);
    } else if (guest.is_logged_in()) {
      guest.heard_at = arrived_at;
      if (event.channel == Channel::kUnreliable) host_.postpone_ping(guest.peer);
      lobby_.handle(guest, message_, now);
    } else {
      log_in(guest, message_, now);
    }
  } catch (const InputError&) {
    guest.close(fb::Reason::Malformed);
  }
}

void Gateway::greet(Guest& guest, ByteSpan message) {
  if (kind_of(message) != fb::Kind::ClientHello) return guest.close(fb::Reason::Malformed);
  const auto client_key = key_from(decode<fb::ClientHelloT>(message).exchange_key);
  const KeyExchange exchange(KeyExchange::Side::kServer);
  if (client_key) guest.cipher = exchange.agree(*client_key);
  if (!client_key || !guest.cipher) return guest.close(fb::Reason::BadProof);
  guest.transcript = {identity_.public_key(), *client_key, exchange.public_key()};

  fb::ServerHelloT hello;
  hello.identity.assign(identity_.public_key().begin(), identity_.public_key().end());
  hello.exchange_key.assign(exchange.public_key().begin(), exchange.public_key().end());
  hello.signature = identity_.sign(guest.transcript.to_sign(KeyExchange::Side::kServer));
  guest.outgoing = encode(fb::Kind::ServerHello, hello);
  guest.end_packet(Channel::kReliable);
}

void Gateway::log_in(Guest& guest, ByteSpan message, double now) {
  if (kind_of(message) != fb::Kind::Login) return guest.close(fb::Reason::Malformed);
  const auto login = decode<fb::LoginT>(message);
  if (login.players.empty() || login.players.size() > kMaxLocalPlayers) {
    return guest.close(fb::Reason::Malformed);
  }
  const Bytes challenge = guest.transcript.to_sign(KeyExchange::Side::kClient);
  std::vector<Player> players;
  for (const auto& proof : login.players) {
    const auto key = key_from(proof->identity);
    if (!key || !is_signed_by(*key, challenge, proof->signature) ||
        std::ranges::count(players, *key, &Player::key) != 0) {
      return guest.close(fb::Reason::BadProof);
    }
    const auto name = visible_text(proof->name, kMaxNameLength);
    if (!name) return guest.close(fb::Reason::BadName);
    players.push_back({*key, *name});
  }
  guest.players = std::move(players);
  if (const auto reason =
          bans_.cover(guest) ? fb::Reason::Banned : lobby_.reason_against(guest.players)) {
    guest.players.clear();
    return guest.close(*reason);
  }
  guest.interrupted_race = login.race;
  guest.next_event = login.next_event;
  guest.heard_at = now;
  for (const Player& player : guest.players) {
    log_.info("{} logged in from {} with key {}", in_quotes(player.name), guest.address.to_text(),
              hex_of(player.key));
  }
  lobby_.arrive(guest, now);
}

void Gateway::check_time(Guest& guest, double now) const {
  if (now - guest.heard_at > (guest.is_logged_in() ? settings_.idle_time : settings_.login_time)) {
    guest.close(guest.is_logged_in() ? fb::Reason::Idle : fb::Reason::SlowLogin);
  }
}

void Gateway::forget(Guest& guest, fb::Reason reason) {
  if (guest.is_logged_in()) {
    log_.info("{} is gone: {}", in_quotes(guest.players.front().name), fb::EnumNameReason(reason));
    lobby_.forget(guest);
  } else {
    log_.debug("{} did not log in: {}", guest.address.to_text(), fb::EnumNameReason(reason));
  }
  --guest_count_;
  flags_[guest.peer] = 0;
  guests_[guest.peer].reset();
}

void Gateway::send_to(Guest& guest, double now) {
  constexpr std::size_t kRoomKept = 2048;
  std::size_t start = 0;
  for (const auto [channel, end] : guest.outbox) {
    host_.send(guest.peer, channel, ByteSpan(guest.outgoing).subspan(start, end - start));
    start = end;
  }
  guest.outbox.clear();
  guest.outgoing.clear();
  if (guest.outgoing.capacity() > kRoomKept) guest.outgoing.shrink_to_fit();
  if (host_.queued_bytes(guest.peer) > kMaxQueuedBytes) guest.close(fb::Reason::TooSlow);
  flags_[guest.peer] = 0;
  if (const std::optional reason = guest.closing) {
    host_.disconnect(guest.peer, static_cast<std::uint32_t>(*reason));
    leaving_[guest.peer] = {now + kSecondsToLeave, *reason};
    forget(guest, *reason);
  }
}

void Gateway::drop_leavers(double now) {
  std::erase_if(leaving_, [&](const auto& entry) {
    const auto [deadline, reason] = entry.second;
    if (now > deadline) host_.drop(entry.first, static_cast<std::uint32_t>(reason));
    return now > deadline;
  });
}

void Gateway::send(double now) {
  if (now >= check_at_) {
    check_at_ = now + 0.25;
    for (const auto& guest : guests_) {
      if (guest) check_time(*guest, now);
    }
  }
  for (std::size_t peer = 0; peer < flags_.size(); ++peer) {
    const void* raised = std::memchr(&flags_[peer], 1, flags_.size() - peer);
    if (raised == nullptr) break;
    peer = static_cast<const std::uint8_t*>(raised) - flags_.data();
    send_to(*guests_[peer], now);
  }
  drop_leavers(now);
  host_.flush();
}

std::size_t Gateway::close_if(fb::Reason reason, const std::function<bool(const Guest&)>& applies) {
  std::size_t count = 0;
  for (const auto& guest : guests_) {
    if (!guest || !applies(*guest)) continue;
    guest->close(reason);
    ++count;
  }
  return count;
}

}  // namespace hookline
