#include "lobby/room.hpp"

#include <set>

#include "base/named.hpp"
#include "lobby/room_messages.hpp"
#include "net/look_alikes.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

constexpr std::array kBotNames{"Sprocket", "Piston",    "Gasket",   "Clutch",  "Dynamo",  "Rivet",
                               "Spanner",  "Hubcap",    "Throttle", "Muffler", "Ratchet", "Bumper",
                               "Axle",     "Sparkplug", "Flywheel", "Camshaft"};

// "Bot Sprocket" and so on, and then the same with numbers.
void name_bots(RaceOptions& options) {
  for (std::size_t count = 0; Entrant & entrant : options.entrants) {
    if (!entrant.is_bot) continue;
    const std::size_t round = count / kBotNames.size();
    entrant.name = text("Bot ", kBotNames.at(count++ % kBotNames.size()),
                        round > 0 ? text(" ", round + 1) : "");
  }
}

bool is_a_bots_name(const std::string& name) {
  const std::string stem = name.substr(0, name.find_last_not_of("0123456789 ") + 1);
  return (are_alike(stem, "bot") && stem != name) ||
         (look_of(stem).starts_with("bot") && std::ranges::any_of(kBotNames, [&](const char* bot) {
            return are_alike(stem, text("bot", bot));
          }));
}

Room::Choice& player_of(Room::Member& member, std::size_t index) {
  if (index >= member.players.size()) {
    throw Refusal(fb::Reason::BadRequest, "this connection has no such player");
  }
  return member.players[index];
}

}  // namespace

Room::Room(const fb::JoinRoomT& opening, RoomRules rules, RoomContext context, double now)
    : name_(opening.name),
      password_(opening.password),
      opening_(encode(fb::Kind::JoinRoom, opening)),
      rules_(std::move(rules)),
      context_(context),
      used_at_(now) {
  if (rules_.cup != nullptr) cup_.emplace(*rules_.cup);
}

int Room::count_players(bool spectators) const {
  std::size_t count = 0;
  for (const Member& member : members_) {
    if (member.is_spectator == spectators) count += member.players.size();
  }
  return static_cast<int>(count);
}

bool Room::is_racing(const Member& member) const {
  return race_ && std::ranges::any_of(member.players, [&](const Choice& choice) {
           return race_->seat_of(choice.player->key).has_value();
         });
}

bool Room::accepts(const std::string& password) const {
  return !has_password() || is_same_secret(password_, password);
}

bool Room::has_place_for(const Session& session, bool as_spectator) const {
  constexpr int kMaxSpectators = 64;
  const auto own = std::ranges::find(members_, &session, &Member::session);
  return (own != members_.end() && own->is_spectator == as_spectator) ||
         count_players(as_spectator) + std::ssize(session.players) <=
             (as_spectator ? kMaxSpectators : rules_.max_players);
}

std::string Room::unique_name(const Player& player) const {
  std::set<std::string> taken;
  const auto take = [&](const std::string& name) {
    taken.insert({comparable_name(name), look_of(name)});
  };
  if (race_) {
    const std::vector<Entrant>& entrants = race_->setup()->options.entrants;
    if (const auto seat = race_->seat_of(player.key)) return entrants[*seat].name;
    for (const Entrant& entrant : entrants) take(entrant.name);
  }
  for (const Member& member : members_) {
    for (const Choice& other : member.players) take(other.name);
  }
  std::string name = player.name;
  for (int number = 2; taken.contains(comparable_name(name)) || taken.contains(look_of(name)) ||
                       is_a_bots_name(name);
       ++number) {
    name = text(player.name, " (", number, ")");
  }
  return name;
}

void Room::enter(Session& session, bool as_spectator, double now) {
  Member& member = members_.emplace_back(Member{.session = &session,
                                                .is_spectator = as_spectator,
                                                .is_ready = is_gathering() && !as_spectator,
                                                .entered_at = now});
  for (const Player& player : session.players) {
    member.players.push_back({&player, unique_name(player)});
  }
  address_ = members_.front().session->address();
  session.connection.send(room_state_message(*this, now));
  if (race_) admit_to_race(session, now);
  note_news();
  if (!as_spectator) stirred_at_ = now;
}

void Room::admit_to_race(Session& session, double now) {
  race_->admit(session.connection, session.keys(), std::exchange(session.bookmark, {}), now);
}

void Room::remove(const Session& session, double now) {
  if (race_) race_->dismiss(session.connection.id(), now);
  if (owner() != nullptr && owner()->session == &session) is_held_ = false;
  if (kind_ != RoomKind::kOwned && is_owned_by(session))
    owner_ = key_from_hex(context_.settings.owner);
  members_.remove_if([&](const Member& member) { return member.session == &session; });
  if (!members_.empty()) address_ = members_.front().session->address();
  note_news();
}

void Room::handle(Session& session, ByteSpan message, double now) {
  Member& member = *std::ranges::find(members_, &session, &Member::session);
  switch (kind_of(message)) {
    case fb::Kind::Say: return say(member, decode<fb::SayT>(message), now);
    case fb::Kind::Choose: choose(member, decode<fb::ChooseT>(message)); break;
    case fb::Kind::Vote: vote(member, decode<fb::VoteT>(message)); break;
    default:
      member.is_ready = decode<fb::ReadyT>(message).ready && !member.is_spectator;
      if (member.is_ready) stirred_at_ = now;
  }
  note_news();
}

const ModeSpec& Room::mode() const {
  const std::vector<ModeSpec>& modes = context_.tracks.catalog().tuning().modes;
  return modes[index_named(modes, rules_.mode, "mode")];
}

bool Room::can_race_on(const std::string& track) const {
  return context_.tracks.has(track) &&
         std::ranges::count(context_.tracks.get(track).venue.modes, rules_.mode) != 0;
}

void Room::choose(Member& member, const fb::ChooseT& request) const {
  const Tuning& tuning = context_.tracks.catalog().tuning();
  const std::vector offered = vehicles_for(tuning, mode());
  if (!request.vehicle.empty() &&
      std::ranges::count(offered, request.vehicle, &VehicleSpec::name) == 0) {
    throw Refusal(fb::Reason::BadRequest, text("the mode ", rules_.mode, " has no vehicle named ",
                                               in_quotes(request.vehicle)));
  }
  if (const auto power = find_named(tuning.powers, request.ability);
      !request.ability.empty() && !(power && tuning.powers[*power].is_ability)) {
    throw Refusal(fb::Reason::BadRequest,
                  text("there is no drift ability named ", in_quotes(request.ability)));
  }
  Choice& choice = player_of(member, request.player);
  choice.vehicle = request.vehicle;
  choice.ability = request.ability;
  choice.colour = request.colour & 0xFFFFFFU;
}

void Room::vote(Member& member, const fb::VoteT& request) const {
  Choice& choice = player_of(member, request.player);
  if (!settled_track().empty() || member.is_spectator) {
    throw Refusal(fb::Reason::BadRequest, "you have no vote on this room's stage");
  }
  StageVote(context_.tracks, unlocks(), rules_.mode).check(*choice.player, request.stage);
  choice.vote = request.stage;
}

void Room::say(Member& member, const fb::SayT& request, double now) const {
  if (moderation_.is_muted(*member.session) || moderation_.keeps_out(*member.session, now))
    throw Refusal(fb::Reason::NotAllowed, "you are muted in this room");
  if (!member.session->chat.take(now)) {
    throw Refusal(fb::Reason::TooFast, "you are chatting too fast");
  }
  const auto words = visible_text(request.text, kMaxChatLength);
  if (!words) {
    throw Refusal(fb::Reason::BadRequest, text("a chat line must be UTF-8, with 1 to ",
                                               kMaxChatLength, " visible characters"));
  }
  broadcast(player_of(member, request.player).name, *words);
}

void Room::broadcast(const std::string& name, const std::string& words) const {
  fb::ChatT chat;
  chat.name = name;
  chat.text = words;
  const Bytes message = encode(fb::Kind::Chat, chat);
  for (const Member& listener : members_) listener.session->connection.send(message);
}

void Room::update(double now) {
  if (!was_paused_by_.empty() && (!race_ || race_->pause())) {
    paused_by_ = race_ ? was_paused_by_ : "";
    was_paused_by_.clear();
    paused_at_ = now;
    announced_at_ = 0;
    note_news();
  }
  if (!paused_by_.empty() && is_pause_over(now)) unpause(now);
  if (!has_news_ || now - announced_at_ < (race_ ? 2 : 0.1)) return;
  has_news_ = false;
  announced_at_ = now;
  moderation_.forget_ended(now);
  const Bytes message = room_state_message(*this, now);
  for (const Member& member : members_) member.session->connection.send(message);
}

void Room::gather(double skill, double now) {
  kind_ = RoomKind::kGathering;
  owner_.reset();
  skill_ = skill;
  gathers_until_ = now + context_.settings.quick_wait;
  // So that its vote, if nobody has a wish, does not always fall on the first stage.
  const std::vector<Stage>& stages = context_.tracks.stages();
  track_ = stages[draw_seed(2) % stages.size()].name;
}

bool Room::wants_to_start(double now) {
  std::size_t ready = 0;
  bool all_are_ready = true;
  for (const Member& member : members_) {
    ready += member.is_ready ? member.players.size() : 0;
    all_are_ready = all_are_ready && (member.is_ready || member.is_spectator);
  }
  if (ready == 0) is_started_ = is_restarting_ = false;
  if (is_started_) return true;
  const bool has_enough = std::cmp_greater_equal(ready, rules_.min_players) && !is_held_;
  if (has_enough != enough_ready_since_.has_value()) note_news();
  enough_ready_since_ =
      has_enough ? std::optional(enough_ready_since_.value_or(now)) : std::nullopt;
  if (!has_enough) return false;
  if (is_gathering()) {
    return now >= gathers_until_ ||
           (count_players(false) >= std::min(context_.settings.quick_size, rules_.max_players) &&
            now - stirred_at_ >= context_.settings.start_delay);
  }
  return (all_are_ready && now - stirred_at_ >= context_.settings.start_delay) ||
         now - *enough_ready_since_ >= context_.settings.ready_time;
}

std::optional<double> Room::starts_at() const {
  if (is_gathering()) return gathers_until_;
  if (race_ || !enough_ready_since_) return std::nullopt;
  return *enough_ready_since_ + context_.settings.ready_time;
}

std::string Room::voted_track() const {
  StageVote vote(context_.tracks, unlocks(), rules_.mode);
  for (const Member& member : members_) {
    if (!member.is_ready) continue;
    for (const Choice& choice : member.players)
      vote.count(*choice.player, choice.vote, member.players.size());
  }
  return vote.winner(Random{seed_}, track_);
}

std::uint64_t Room::draw_seed(std::uint64_t topic) const {
  const int given = context_.settings.seed;
  if (given == 0) return unpredictable_number();
  return Random{checksum(bytes_of(std::span(name_))) + topic}
      .branch(given)
      .branch(races_run_)
      .state;
}

// Players may all be one person if they share a connection, an address that stands for one
// visitor, or a room that one of them has locked.
Origin Room::origin_of(const Member& member) const {
  if (!is_public()) return {};
  const Address address = member.session->address();
  const bool is_telling = !address.is_loopback() && !context_.addresses.is_shared(address);
  std::uint8_t circle = 0;
  for (const Member& other : members_) {
    if (&other == &member || (is_telling && other.session->address().host == address.host)) break;
    ++circle;
  }
  // The first two of its four numbers, which a provider's changing addresses mostly share.
  const std::uint64_t network =
      is_telling ? checksum(bytes_of(std::span(&address.host, 1)).first(2)) : circle;
  return {circle, static_cast<std::uint8_t>(network % Origin::kNetworks)};
}

std::pair<RaceOpening, Ticket> Room::plan_race(std::uint64_t id) {
  if (is_gathering()) kind_ = RoomKind::kOwnerless;
  if (cup_) cup_->begin_race();
  // A cup keeps one seed, so that its bots keep their vehicles.
  if (qualified_.empty() && !is_restarting_ && (!cup_ || cup_->races_done() == 0))
    seed_ = draw_seed(0) >> 32U;
  track_ = settled_track().empty() ? voted_track() : settled_track();
  const TrackCache::Entry& track = context_.tracks.get(track_);

  RaceOptions options{
      .mode = rules_.mode, .laps = rules_.laps, .seed = seed_, .item_seed = draw_seed(1)};
  if (!next_qualifying().empty()) {
    options.mode = mode().qualifying;
    options.laps = 0;
  }
  Ticket planned = ticket();
  planned.race = id;
  std::vector<std::string>& keys = planned.keys;
  for (Member& member : members_) {
    const bool must_wait = member.is_ready && keys.size() == track.grid_size();
    for (Choice& choice : member.players) {
      choice.vote.clear();
      if (!member.is_ready || keys.size() == track.grid_size()) continue;
      keys.push_back(hex_of(choice.player->key));
      planned.origins.push_back(origin_of(member));
      options.entrants.push_back(
          {choice.name, choice.vehicle, choice.ability, rules_.difficulty, false});
    }
    member.is_ready = must_wait;
  }
  // Those for whom the grid had no slot go first next time.
  members_.sort([](const Member& a, const Member& b) { return a.is_ready && !b.is_ready; });
  add_bots(options, std::min<std::size_t>(rules_.fill_to, track.grid_size()), rules_.difficulty);
  name_bots(options);
  if (cup_) options.grid = cup_grid(cup_->standings(), options, keys);
  if (!qualified_.empty()) options.grid = cup_grid(qualified_, options, keys);
  const auto setup = std::make_shared<const Setup>(track.venue.course, std::move(options));
  return {{id, setup, track.packed, keys, planned.origins, starting_state(*setup),
           Attendance(keys.size())},
          planned};
}

Ticket Room::ticket() const {
  Ticket ticket{.opening = opening_,
                .progress = {.races_run = races_run_,
                             .seed = seed_,
                             .kind = kind_,
                             .skill = static_cast<float>(skill_),
                             .track = track_,
                             .qualified = qualified_}};
  moderation_.save(ticket.progress);
  ticket.progress.paused_by = paused_by_.empty() ? was_paused_by_ : paused_by_;
  if (cup_) cup_->save(ticket.progress);
  if (owner_) ticket.progress.owner = hex_of(*owner_);
  return ticket;
}

void Room::restore(const RoomProgress& progress, double now) {
  races_run_ = progress.races_run;
  seed_ = progress.seed;
  if (cup_) cup_->restore(progress);
  moderation_.restore(progress, now);
  has_kicked_ = !progress.kept_out.empty();
  was_paused_by_ = progress.paused_by;
  if (can_race_on(progress.track)) {
    track_ = progress.track;
    if (!mode().qualifying.empty()) qualified_ = progress.qualified;
  }
  if (is_main()) return;
  owner_ = key_from_hex(progress.owner);
  kind_ = progress.kind;
  if (is_gathering()) gather(progress.skill, now);
}

void Room::host_race(std::unique_ptr<LiveRace> race, double now) {
  race_ = std::move(race);
  // A host's own file goes by its path.
  track_ = rules_.track.empty() ? race_->setup()->track().name : rules_.track;
  enough_ready_since_.reset();
  is_started_ = is_restarting_ = false;
  seconds_paused_ = 0;
  for (const Member& member : members_) admit_to_race(*member.session, now);
  note_news();
}

void Room::take_result(const RaceRecord& result) {
  ++races_run_;
  ++revision_;
  has_had_false_start_ = has_had_false_start_ && result.ending == Ending::kInterrupted;
  if (is_restarting_) return;
  for (std::size_t seat = 0; seat < result.seats.size(); ++seat) {
    if (!result.unlocks_track_for(seat)) continue;
    const std::optional key = key_from_hex(result.seats[seat].key);
    for (const Member& member : members_) {
      for (Player& player : member.session->players) {
        if (player.key == key) player.finished_tracks.insert(result.track);
      }
    }
  }
  qualified_.clear();
  if (result.mode != mode().qualifying) {
    if (cup_) cup_->take_result(result);
  } else if (result.ending == Ending::kFinished && can_race_on(track_)) {
    std::vector<std::string> keys;
    for (const RaceRecord::Seat& seat : result.seats) keys.push_back(seat.key);
    qualified_ = qualifying_order(result.outcome, keys);
  }
}

void Room::end_race(double now) {
  if (race_->is_driven()) used_at_ = now;
  for (Member& member : members_) {
    if (is_racing(member)) member.session->waiting_since = now;
  }
  race_.reset();
  paused_by_.clear();
  note_news();
  announced_at_ = 0;
}

}  // namespace hookline
