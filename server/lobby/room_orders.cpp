// The part of Room that its owner and its members can give orders to. So that no order can undo a
// loss, one who is kicked races to the end first, and a race with others in it can be restarted
// only once, as it begins.

#include "base/named.hpp"
#include "lobby/room.hpp"

namespace hookline {

const Room::Member* Room::owner() const {
  for (const Member& member : members_) {
    if (is_owned_by(*member.session)) return &member;
  }
  if (kind_ != RoomKind::kOwned || members_.empty()) return nullptr;
  return &*std::ranges::min_element(members_, {}, [](const Member& member) {
    return std::pair(member.is_spectator, member.entered_at);
  });
}

void Room::disown(const Session& session) {
  if (!is_owned_by(session) || kind_ != RoomKind::kOwned) return;
  owner_.reset();
  if (const Member* next = owner()) owner_ = next->players.front().player->key;
}

void Room::check_owner(const Session& session) const {
  if (owner() == nullptr || owner()->session != &session) throw Refusal(fb::Reason::NotAllowed);
}

const Room::Member& Room::member_with(const Bytes& identity) const {
  const PublicKey key = key_from(identity).value_or(PublicKey{});
  for (const Member& member : members_) {
    if (member.session->has(key)) return member;
  }
  throw Refusal(fb::Reason::BadRequest, "that player is not in this room");
}

void Room::change_rules(const Session& session, const fb::RoomRulesT& wishes, RoomRules rules,
                        double now) {
  check_owner(session);
  if (race_) throw Refusal(fb::Reason::BadRequest, "the rules cannot change during a race");
  fb::JoinRoomT changed = opening();
  changed.rules = std::make_unique<fb::RoomRulesT>(wishes);
  opening_ = encode(fb::Kind::JoinRoom, changed);
  take_rules(std::move(rules));
  enough_ready_since_.reset();
  is_started_ = is_restarting_ = false;
  stirred_at_ = now;
  note_news();
}

// The old rules' cup may be of content that is about to go.
void Room::take_rules(RoomRules rules) {
  const RoomProgress progress = ticket().progress;
  const RoomRules before = std::exchange(rules_, std::move(rules));
  const bool is_same_race = rules_.mode == before.mode && rules_.track == before.track &&
                            (rules_.cup != nullptr ? rules_.cup->name : "") == progress.cup;
  if (rules_.cup != before.cup || !is_same_race) {
    cup_.reset();
    if (rules_.cup != nullptr) cup_.emplace(*rules_.cup);
    if (cup_ && is_same_race) cup_->restore(progress);
  }
  if (!is_same_race || !can_race_on(track_) || mode().qualifying.empty()) qualified_.clear();
  is_restarting_ = is_restarting_ && can_race_on(track_);
  const Tuning& tuning = context_.tracks.catalog().tuning();
  const std::vector offered = vehicles_for(tuning, mode());
  for (Member& member : members_) {
    for (Choice& choice : member.players) {
      if (std::ranges::count(offered, choice.vehicle, &VehicleSpec::name) == 0)
        choice.vehicle.clear();
      if (const auto power = find_named(tuning.powers, choice.ability);
          !power || !tuning.powers[*power].is_ability)
        choice.ability.clear();
      if (rules_.mode != before.mode || rules_.opens_stages != before.opens_stages ||
          !can_race_on(choice.vote))
        choice.vote.clear();
    }
  }
}

void Room::renew(RoomRules rules) {
  take_rules(std::move(rules));
  note_news();
  if (!is_main()) return;
  fb::JoinRoomT changed = opening();
  changed.password = password_ = context_.settings.password;
  opening_ = encode(fb::Kind::JoinRoom, changed);
  owner_ = key_from_hex(context_.settings.owner);
}

void Room::prepare_restart(const Session& session, double now) {
  constexpr std::uint32_t kFalseStartTicks = 15 * kTickRate;
  if (!race_ || race_->phase() == LiveRace::Phase::kConcluded)
    throw Refusal(fb::Reason::BadRequest, "there is no race");
  if (!race_->is_raced_only_by(session.keys())) {
    check_owner(session);
    const RaceState& state = race_->state();
    if (state.clock.tick > race_->setup()->go_tick + kFalseStartTicks ||
        std::ranges::any_of(state.cars, &Car::finished) ||
        std::exchange(has_had_false_start_, true)) {
      throw Refusal(fb::Reason::NotAllowed,
                    "a race with others in it can be restarted once, in its first 15 seconds");
    }
  }
  for (Member& member : members_) {
    member.is_ready =
        (member.is_ready || is_racing(member)) && !moderation_.keeps_out(*member.session, now);
  }
  is_started_ = !is_held_;
  // A resumed race can be of rules that the room no longer has.
  const std::string& raced = race_->setup()->mode->name;
  is_restarting_ = can_race_on(track_) && (raced == rules_.mode || raced == mode().qualifying);
}

void Room::obey(const Session& session, const fb::OrderT& order, double now) {
  using enum fb::OrderKind;
  if (order.kind < VoteKick) check_owner(session);
  const auto other = [&]() -> const Member& {
    const Member& member = member_with(order.identity);
    if (member.session == &session) throw Refusal(fb::Reason::BadRequest, "that is you");
    return member;
  };
  switch (order.kind) {
    case Start:
      for (Member& member : members_)
        member.is_ready = member.is_ready || (member.session == &session && !member.is_spectator);
      is_started_ = !race_;
      is_held_ = false;
      break;
    case Hold:
    case Unhold: is_held_ = order.kind == Hold; break;
    case Kick: kick(other(), now); break;
    case Mute:
    case Unmute: moderation_.mute(*other().session, order.kind == Mute); break;
    case HandOver: owner_ = other().players.front().player->key; break;
    case VoteKick: vote_to_kick(session, other(), now); break;
    case Pause: pause(session, now); break;
    case Resume:
      if (race_ && !race_->is_raced_only_by(session.keys())) check_owner(session);
      unpause(now);
      break;
    default: throw Refusal(fb::Reason::BadRequest, "this server does not know that order");
  }
  note_news();
}

void Room::kick(const Member& target, double now) {
  const Address address = target.session->address();
  const auto from_there = std::ranges::count(
      members_, address.host, [](const Member& member) { return member.session->address().host; });
  moderation_.keep_out(
      *target.session,
      from_there == 1 && !address.is_loopback() && !context_.addresses.is_shared(address), now);
  has_kicked_ = true;
  broadcast("", text(target.players.front().name,
                     is_racing(target) ? " will be kicked after this race" : " is kicked"));
}

Session* Room::next_kicked(double now) {
  if (!has_kicked_) return nullptr;
  has_kicked_ = race_ != nullptr;
  for (const Member& member : members_) {
    if (is_racing(member) || !moderation_.keeps_out(*member.session, now)) continue;
    has_kicked_ = true;
    return member.session;
  }
  return nullptr;
}

// Those who may be one person have one vote between them.
std::pair<int, int> Room::kick_votes(const Member& target) const {
  if (!is_public() || is_owned_by(*target.session)) return {0, 0};
  std::set<std::uint64_t> voters;
  std::set<std::uint64_t> others;
  for (const Member& member : members_) {
    if (&member == &target) continue;
    const Address address = member.session->address();
    const bool is_telling = !address.is_loopback() && !context_.addresses.is_shared(address);
    const std::uint64_t person =
        is_telling ? address.host : std::uint64_t{member.session->connection.id() + 1} << 32U;
    others.insert(person);
    if (moderation_.has_voted(*member.session, *target.session)) voters.insert(person);
  }
  return {voters.size(), std::max(2, static_cast<int>(others.size()) / 2 + 1)};
}

void Room::vote_to_kick(const Session& session, const Member& target, double now) {
  if (kick_votes(target).second == 0)
    throw Refusal(fb::Reason::NotAllowed, "there is no vote to kick that player");
  moderation_.vote(session, *target.session);
  if (const auto [votes, needed] = kick_votes(target); votes >= needed) kick(target, now);
}

void Room::pause(const Session& session, double now) {
  if (!race_ || !paused_by_.empty()) return;
  if (!race_->is_raced_only_by(session.keys())) check_owner(session);
  if (seconds_paused_ >= context_.settings.pause_time || keeps_others_waiting(session) ||
      !race_->pause()) {
    throw Refusal(fb::Reason::NotAllowed, "the race cannot be paused now");
  }
  paused_by_ = std::ranges::find(members_, &session, &Member::session)->players.front().name;
  paused_at_ = now;
  announced_at_ = 0;
}

// Only an owner may keep others waiting for the next race.
bool Room::keeps_others_waiting(const Session& pauser) const {
  return (owner() == nullptr || owner()->session != &pauser) &&
         std::ranges::any_of(members_, [&](const Member& member) {
           return member.is_ready && member.session != &pauser;
         });
}

// It lasts while its player is here.
bool Room::is_pause_over(double now) const {
  const auto player = std::ranges::find(
      members_, paused_by_, [](const Member& member) { return member.players.front().name; });
  return player == members_.end() ||
         seconds_paused_ + now - paused_at_ > context_.settings.pause_time ||
         keeps_others_waiting(*player->session);
}

void Room::unpause(double now) {
  if (std::exchange(paused_by_, {}).empty()) return;
  // With the wait that a client can add, or short pauses could hold a race up for far longer.
  seconds_paused_ +=
      now - paused_at_ + context_.settings.load_time + context_.settings.resume_countdown;
  race_->unpause(now);
  note_news();
  announced_at_ = 0;
}

}  // namespace hookline
