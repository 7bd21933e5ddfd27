#include "lobby/room.hpp"

#include <map>
#include <set>

#include "base/named.hpp"
#include "wire/names.hpp"

namespace hookline {
namespace {

constexpr int kMaxSpectators = 64;

bool is_a_bots_name(const std::string& comparable) {
  return comparable.starts_with("bot") && comparable.size() > 3 &&
         comparable.find_first_not_of("0123456789", 3) == std::string::npos;
}

}  // namespace

Room::Room(const fb::JoinRoomT& opening, RoomRules rules, const Settings& settings,
           TrackCache& tracks)
    : name_(opening.name),
      password_(opening.password),
      opening_(encode(fb::Kind::JoinRoom, opening)),
      rules_(std::move(rules)),
      settings_(settings),
      tracks_(tracks),
      progress_{.cup = rules_.cup != nullptr ? rules_.cup->name : ""} {}

Room::Choice& Room::Member::player(std::size_t index) {
  if (index >= players.size()) {
    throw Refusal(fb::Reason::BadRequest, "this connection has no such player");
  }
  return players[index];
}

void Room::check_entry(const Guest& guest, const fb::JoinRoomT& request) const {
  if (!password_.empty() && !is_same_secret(password_, request.password)) {
    throw Refusal(fb::Reason::WrongPassword);
  }
  const int others = count_players([&](const Member& member) {
    return member.is_spectator == request.spectate && member.guest != &guest;
  });
  if (others + std::ssize(guest.players) >
      (request.spectate ? kMaxSpectators : rules_.max_players)) {
    throw Refusal(fb::Reason::RoomFull);
  }
}

std::string Room::unique_name(const Player& player) const {
  std::set<std::string> taken;
  if (race_) {
    const std::vector<Entrant>& entrants = race_->setup()->options.entrants;
    if (const auto seat = race_->seat_of(player.key)) return entrants[*seat].name;
    for (const Entrant& entrant : entrants) taken.insert(comparable_name(entrant.name));
  }
  for (const Member& member : members_) {
    for (const Choice& other : member.players) taken.insert(comparable_name(other.name));
  }
  std::string name = player.name;
  for (int number = 2;
       taken.contains(comparable_name(name)) || is_a_bots_name(comparable_name(name)); ++number) {
    name = text(player.name, " (", number, ")");
  }
  return name;
}

void Room::enter(Guest& guest, bool as_spectator, double now) {
  Member& member = members_.emplace_back(Member{.guest = &guest, .is_spectator = as_spectator});
  for (Player& player : guest.players) {
    member.players.push_back({&player, unique_name(player)});
  }
  guest.room = this;
  guest.send(state_message());
  if (race_) race_->admit(guest);
  has_news_ = true;
  if (!as_spectator) stirred_at_ = now;
}

void Room::remove(Guest& guest) {
  if (race_) race_->dismiss(guest);
  members_.remove_if([&](const Member& member) { return member.guest == &guest; });
  guest.room = nullptr;
  has_news_ = true;
}

void Room::handle(Guest& guest, ByteSpan message, double now) {
  Member& member = *std::ranges::find(members_, &guest, &Member::guest);
  switch (kind_of(message)) {
    case fb::Kind::Say: return say(member, decode<fb::SayT>(message), now);
    case fb::Kind::Choose: choose(member, decode<fb::ChooseT>(message)); break;
    case fb::Kind::Vote: vote(member, decode<fb::VoteT>(message)); break;
    default:
      member.is_ready = decode<fb::ReadyT>(message).ready && !member.is_spectator;
      if (member.is_ready) stirred_at_ = now;
  }
  has_news_ = true;
}

void Room::choose(Member& member, const fb::ChooseT& request) const {
  const Tuning& tuning = tracks_.catalog().tuning();
  const std::vector offered =
      vehicles_for(tuning, tuning.modes[index_named(tuning.modes, rules_.mode, "mode")]);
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
  member.player(request.player).vehicle = request.vehicle;
  member.player(request.player).ability = request.ability;
}

void Room::vote(Member& member, const fb::VoteT& request) const {
  Choice& player = member.player(request.player);
  if (!settled_track().empty() || member.is_spectator) {
    throw Refusal(fb::Reason::BadRequest, "you have no vote on this room's stage");
  }
  const auto& stages = tracks_.catalog().data().stages;
  const auto stage = find_named(stages, request.stage);
  if (!stage || !tracks_.suits(stages[*stage], rules_.mode)) {
    throw Refusal(fb::Reason::BadRequest,
                  text("the mode ", rules_.mode, " has no stage named ", in_quotes(request.stage)));
  }
  if (!tracks_.is_open_to(*player.player, stages[*stage])) {
    throw Refusal(fb::Reason::Locked);
  }
  player.vote = request.stage;
}

void Room::say(Member& member, const fb::SayT& request, double now) const {
  if (!member.guest->chat.take(now)) {
    throw Refusal(fb::Reason::TooFast, "you are chatting too fast");
  }
  const auto words = visible_text(request.text, kMaxChatLength);
  if (!words) {
    throw Refusal(fb::Reason::BadRequest, text("a chat line must be UTF-8, with 1 to ",
                                               kMaxChatLength, " visible characters"));
  }
  broadcast(member.player(request.player).name, *words);
}

void Room::broadcast(const std::string& name, const std::string& words) const {
  fb::ChatT chat;
  chat.name = name;
  chat.text = words;
  const Bytes message = encode(fb::Kind::Chat, chat);
  for (const Member& listener : members_) listener.guest->send(message);
}

bool Room::is_ready_to_start(double now) {
  if (race_ ||
      count_players([](const Member& member) { return member.is_ready; }) < rules_.min_players) {
    enough_ready_since_.reset();
    return false;
  }
  enough_ready_since_ = enough_ready_since_.value_or(now);
  const bool all_are_ready = std::ranges::all_of(
      members_, [](const Member& member) { return member.is_ready || member.is_spectator; });
  return (all_are_ready && now - stirred_at_ >= settings_.start_delay) ||
         now - *enough_ready_since_ >= settings_.ready_time;
}

std::string Room::settled_track() const {
  return rules_.cup != nullptr
             ? rules_.cup->stages[progress_.cup_races_done % rules_.cup->stages.size()]
             : rules_.track;
}

// The most votes win, and chance settles a tie. With no votes, the stages that are open to every
// player take turns.
std::string Room::voted_track(Random random) const {
  std::map<std::string, int> votes;
  int unlocked = std::numeric_limits<int>::max();
  for (const Member& member : members_) {
    for (const Choice& player : member.players) {
      if (!member.is_ready) continue;
      if (!player.vote.empty()) ++votes[player.vote];
      unlocked = std::min(unlocked, tracks_.unlocked_for(*player.player));
    }
  }
  std::vector<std::string> names;
  if (!votes.empty()) {
    const int most =
        std::ranges::max_element(votes, {}, [](const auto& entry) { return entry.second; })->second;
    for (const auto& [stage, count] : votes) {
      if (count == most) names.push_back(stage);
    }
    return names[random.below(names.size())];
  }
  // If a mode's stages are all locked, the first of them opens.
  int easiest = std::numeric_limits<int>::max();
  const std::vector<Stage>& stages = tracks_.catalog().data().stages;
  for (const Stage& stage : stages) {
    if (tracks_.suits(stage, rules_.mode)) easiest = std::min(easiest, stage.unlock_order);
  }
  for (const Stage& stage : stages) {
    if (tracks_.suits(stage, rules_.mode) && stage.unlock_order <= std::max(unlocked, easiest)) {
      names.push_back(stage.name);
    }
  }
  const auto last = std::ranges::find(names, track_);
  return last == names.end() || last + 1 == names.end() ? names.front() : *(last + 1);
}

void Room::start_race(std::uint64_t id, const DataFolder& folder, double now) {
  if (rules_.cup != nullptr && progress_.cup_races_done == rules_.cup->stages.size()) {
    progress_.cup_races_done = 0;
    progress_.cup_standings.clear();
  }
  // A cup keeps one seed, so that its bots keep their vehicles.
  if (progress_.cup_races_done == 0) {
    const Random repeatable = Random{checksum(bytes_of(std::span(name_)))}
                                  .branch(settings_.seed)
                                  .branch(progress_.races_run);
    progress_.seed = (settings_.seed == 0 ? unpredictable_number() : repeatable.state) >> 32U;
  }
  track_ = settled_track().empty() ? voted_track(Random{progress_.seed}) : settled_track();
  const TrackCache::Entry& venue = tracks_.get(track_);
  const std::size_t slots = venue.venue.course->track.grid.size();

  RaceOptions options{.mode = rules_.mode, .laps = rules_.laps, .seed = progress_.seed};
  std::vector<std::string> players;
  for (Member& member : members_) {
    const bool must_wait = member.is_ready && players.size() == slots;
    for (Choice& player : member.players) {
      player.vote.clear();
      if (!member.is_ready || players.size() == slots) continue;
      players.push_back(hex_of(player.player->key));
      options.entrants.push_back(
          {player.name, player.vehicle, player.ability, rules_.difficulty, false});
    }
    member.is_ready = must_wait;
  }
  add_bots(options, std::min<std::size_t>(rules_.fill_to, slots), rules_.difficulty);
  const auto setup = std::make_shared<const Setup>(venue.venue.course, std::move(options));
  auto journal = std::make_shared<Journal>(
      Journal::Paths(folder, id), Ticket{id, opening_, players, progress_}, *setup,
      settings_.record ? ByteSpan(venue.packed->bytes) : ByteSpan());
  race_ =
      std::make_unique<LiveRace>(settings_,
                                 RaceOpening{id, setup, venue.packed, players, std::move(journal),
                                             starting_state(*setup), Attendance(players.size())},
                                 now);
  for (const Member& member : members_) race_->admit(*member.guest);
  // Those for whom the grid had no slot go first next time.
  members_.sort([](const Member& a, const Member& b) { return a.is_ready && !b.is_ready; });
  has_news_ = true;
}

void Room::resume_race(RaceOpening opening, double now) {
  track_ = opening.setup->track().name;
  race_ = std::make_unique<LiveRace>(settings_, std::move(opening), now);
}

void Room::restore(const RoomProgress& progress) {
  if (progress.cup == progress_.cup &&
      (rules_.cup == nullptr || progress.cup_races_done < rules_.cup->stages.size())) {
    progress_ = progress;
  }
}

void Room::take_result(const RaceRecord& result) {
  for (std::size_t seat = 0; seat < result.seats.size(); ++seat) {
    if (result.earned(seat) == nullptr || !result.earned(seat)->finished) continue;
    const std::optional key = key_from_hex(result.seats[seat].key);
    for (const Member& member : members_) {
      for (Player& player : member.guest->players) {
        if (player.key == key) player.finished_tracks.insert(result.track);
      }
    }
  }
  if (rules_.cup != nullptr && result.ending == Ending::kFinished &&
      result.track == settled_track()) {
    award_points(progress_.cup_standings, result.outcome, rules_.cup->points);
    ++progress_.cup_races_done;
  }
  ++progress_.races_run;
}

void Room::end_race() {
  for (const Member& member : members_) member.guest->viewer = nullptr;
  race_.reset();
  has_news_ = true;
  announced_at_ = 0;
}

}  // namespace hookline
