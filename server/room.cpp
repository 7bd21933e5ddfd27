#include "server/room.hpp"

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

Room::Room(std::string name, std::string password, RoomRules rules, const Settings& settings,
           Venues& venues)
    : name_(std::move(name)),
      password_(std::move(password)),
      rules_(std::move(rules)),
      settings_(settings),
      venues_(venues) {}

Room::Choice& Room::Member::player(std::size_t index) {
  if (index >= players.size()) {
    throw Refusal(fb::Reason::BadRequest, "this connection has no such player");
  }
  return players[index];
}

template <class Counts>
int Room::count_players(Counts counts) const {
  std::size_t count = 0;
  for (const Member& member : members_) count += counts(member) ? member.players.size() : 0;
  return static_cast<int>(count);
}

void Room::describe(fb::RoomSummaryT& summary) const {
  summary.name = name_;
  summary.mode = rules_.mode;
  summary.players = static_cast<std::uint8_t>(
      count_players([](const Member& member) { return !member.is_spectator; }));
  summary.max_players = static_cast<std::uint8_t>(rules_.max_players);
  summary.has_password = !password_.empty();
  summary.racing = race_ != nullptr;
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
    const std::vector<Entrant>& entrants = race_->setup().options.entrants;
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
  for (const Player& player : guest.players) {
    member.players.push_back({player.key, unique_name(player)});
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
  const Tuning& tuning = venues_.catalog().tuning();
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
  const auto& stages = venues_.catalog().data().stages;
  const auto stage = find_named(stages, request.stage);
  if (!stage || !venues_.suits(stages[*stage], rules_.mode)) {
    throw Refusal(fb::Reason::BadRequest,
                  text("the mode ", rules_.mode, " has no stage named ", in_quotes(request.stage)));
  }
  if (stages[*stage].unlock_order > venues_.unlocked_for(player.key)) {
    throw Refusal(fb::Reason::Locked);
  }
  player.vote = request.stage;
}

void Room::say(Member& member, const fb::SayT& request, double now) {
  if (!member.guest->chat.take(now)) {
    throw Refusal(fb::Reason::TooFast, "you are chatting too fast");
  }
  const auto words = visible_text(request.text, kMaxChatLength);
  if (!words) {
    throw Refusal(fb::Reason::BadRequest, text("a chat line must be UTF-8, with 1 to ",
                                               kMaxChatLength, " visible characters"));
  }
  fb::ChatT chat;
  chat.name = member.player(request.player).name;
  chat.text = *words;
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
  return rules_.cup != nullptr ? rules_.cup->stages[cup_races_done_ % rules_.cup->stages.size()]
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
      unlocked = std::min(unlocked, venues_.unlocked_for(player.key));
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
  const std::vector<Stage>& stages = venues_.catalog().data().stages;
  for (const Stage& stage : stages) {
    if (venues_.suits(stage, rules_.mode)) easiest = std::min(easiest, stage.unlock_order);
  }
  for (const Stage& stage : stages) {
    if (venues_.suits(stage, rules_.mode) && stage.unlock_order <= std::max(unlocked, easiest)) {
      names.push_back(stage.name);
    }
  }
  const auto last = std::ranges::find(names, track_);
  return last == names.end() || last + 1 == names.end() ? names.front() : *(last + 1);
}

void Room::start_race(std::uint64_t id, double now) {
  if (rules_.cup != nullptr && cup_races_done_ == rules_.cup->stages.size()) {
    cup_races_done_ = 0;
    cup_standings_.clear();
  }
  // A cup keeps one seed, so that its bots keep their vehicles.
  if (cup_races_done_ == 0) {
    const Random repeatable =
        Random{checksum(bytes_of(std::span(name_)))}.branch(settings_.seed).branch(races_run_);
    seed_ = (settings_.seed == 0 ? unpredictable_number() : repeatable.state) >> 32U;
  }
  track_ = settled_track().empty() ? voted_track(Random{seed_}) : settled_track();
  const Venues::Entry& venue = venues_.get(track_);
  const std::size_t slots = venue.packed.course->track.grid.size();

  RaceOptions options{.mode = rules_.mode, .laps = rules_.laps, .seed = seed_};
  std::vector<PublicKey> players;
  for (Member& member : members_) {
    const bool must_wait = member.is_ready && players.size() == slots;
    for (Choice& player : member.players) {
      player.vote.clear();
      if (!member.is_ready || players.size() == slots) continue;
      players.push_back(player.key);
      options.entrants.push_back(
          {player.name, player.vehicle, player.ability, rules_.difficulty, false});
    }
    member.is_ready = must_wait;
  }
  add_bots(options, std::min<std::size_t>(rules_.fill_to, slots), rules_.difficulty);
  race_ = std::make_unique<LiveRace>(
      settings_, id, std::make_shared<const Setup>(venue.packed.course, std::move(options)),
      venue.packed, players, now);
  for (const Member& member : members_) race_->admit(*member.guest);
  // Those for whom the grid had no slot go first next time.
  members_.sort([](const Member& a, const Member& b) { return a.is_ready && !b.is_ready; });
  has_news_ = true;
}

RaceReport Room::end_race(Ratings& ratings) {
  RaceReport report = race_->finish(ratings);
  race_.reset();
  report.room = name_;
  for (const PublicKey& player : report.finishers) venues_.note_finish(player, track_);
  if (rules_.cup != nullptr && report.is_whole) {
    award_points(cup_standings_, report.outcome, rules_.cup->points);
    ++cup_races_done_;
  }
  ++races_run_;
  has_news_ = true;
  announced_at_ = 0;
  return report;
}

void Room::announce(double now) {
  if (!has_news_ || now - announced_at_ < (race_ ? 2 : 0.1)) return;
  has_news_ = false;
  announced_at_ = now;
  const Bytes message = state_message();
  for (const Member& member : members_) member.guest->send(message);
}

Bytes Room::state_message() const {
  fb::RoomStateT state;
  state.name = name_;
  state.mode = rules_.mode;
  state.stage = std::filesystem::path(settled_track()).stem().string();
  state.laps = static_cast<std::uint8_t>(rules_.laps);
  state.min_players = static_cast<std::uint8_t>(rules_.min_players);
  state.fill_to = static_cast<std::uint8_t>(rules_.fill_to);
  state.racing = race_ != nullptr;
  for (const Member& member : members_) {
    for (const Choice& choice : member.players) {
      fb::RoomPlayerT& player = add_to(state.players);
      player.name = choice.name;
      player.identity.assign(choice.key.begin(), choice.key.end());
      player.vehicle = choice.vehicle;
      player.ability = choice.ability;
      player.vote = choice.vote;
      player.ready = member.is_ready;
      player.spectator = member.is_spectator;
      player.unlocked = static_cast<std::uint16_t>(venues_.unlocked_for(choice.key));
    }
  }
  if (rules_.cup != nullptr) {
    state.cup = rules_.cup->name;
    state.cup_races = static_cast<std::uint8_t>(rules_.cup->stages.size());
    state.cup_races_done = static_cast<std::uint8_t>(cup_races_done_);
    for (const CupStanding& standing :
         std::span(cup_standings_).first(std::min(cup_standings_.size(), 2 * kMaxSeats))) {
      fb::CupRowT& row = add_to(state.cup_standings);
      row.name = standing.name;
      row.points = standing.points;
    }
  }
  return encode(fb::Kind::RoomState, state);
}

}  // namespace hookline
