#include <fmt/core.h>

#include <map>
#include <nlohmann/json.hpp>

#include "bot/swarm.hpp"
#include "results/results_report.hpp"

namespace hookline {
namespace {

// Sums over all clients, except for rates, which are the worst client's.
struct Totals {
  std::uint64_t on_time = 0;
  std::uint64_t late = 0;
  Corrections corrections;
  std::uint64_t snapshots = 0;
  std::uint64_t snapshots_lost = 0;
  Traffic traffic;
  double down_per_second = 0;
  double up_per_second = 0;
  int reconnections = 0;

  void add(SwarmMember& member) {
    for (const RaceEnd& race : member.races) {
      on_time += race.inputs_on_time;
      late += race.inputs_missed;
    }
    Bot& bot = *member.bot;
    const RaceLog& log = bot.client().inbox().race;
    corrections.count += log.corrections.count;
    corrections.alone += log.corrections.alone;
    corrections.alone_and_noticeable += log.corrections.alone_and_noticeable;
    snapshots += log.snapshots;
    snapshots_lost += log.snapshots_lost;
    traffic.bytes_sent += bot.client().traffic().bytes_sent;
    traffic.bytes_received += bot.client().traffic().bytes_received;
    reconnections += bot.client().reconnections();
    if (bot.race_seconds() == 0) return;
    down_per_second =
        std::max(down_per_second,
                 static_cast<double>(bot.race_traffic().bytes_received) / bot.race_seconds());
    up_per_second = std::max(
        up_per_second, static_cast<double>(bot.race_traffic().bytes_sent) / bot.race_seconds());
  }
};

// The first client's last race or, if it has finished none, the standings in the running one.
Outcome outcome_to_show(SwarmMember& first) {
  if (!first.races.empty()) return first.races.back().outcome;
  const RaceView* race = first.bot->client().race();
  if (race == nullptr) return {};
  Outcome standings = outcome_of(race->setup(), race->latest());
  standings.hash = 0;  // only the server knows the exact state
  return standings;
}

void print_ratings(const RaceEnd& race) {
  if (!race.ratings.empty()) fmt::print("{:>6} {:>7}  Name\n", "Rating", "Change");
  for (const Result& result : race.outcome.results) {
    const auto change = race.rating_of(result.seat);
    if (!change) continue;
    fmt::print("{:>6.1f} {:>+7.1f}  {}\n", change->after, change->after - change->before,
               printable(result.name));
  }
}

}  // namespace

void print_standings(RaceView& race) {
  constexpr std::size_t kShown = 5;
  const Setup& setup = race.setup();
  const RaceState& state = race.latest();
  const Car& leader = state.cars[state.order.front()];
  std::string line = fmt::format(
      "{} lap {}/{}", time_text(static_cast<double>(state.clock.tick - setup.go_tick) / kTickRate),
      std::min(setup.laps_done(leader) + 1, setup.options.laps), setup.options.laps);
  for (std::size_t place = 0; place < std::min(kShown, state.order.size()); ++place) {
    const Car& car = state.cars[state.order[place]];
    line += fmt::format("  {}. {}", place + 1,
                        printable(setup.options.entrants[state.order[place]].name));
    if (place > 0 && !leader.finished()) {
      line += fmt::format(" {:+.0f} m", car.progress.distance - leader.progress.distance);
    }
  }
  fmt::print(stderr, "{}\n", line);
}

bool print_report(std::span<SwarmMember> members, bool as_json) {
  Totals totals;
  std::map<std::uint64_t, Outcome> races;
  bool agree = true;
  for (SwarmMember& member : members) {
    totals.add(member);
    for (const RaceEnd& race : member.races) {
      agree = races.try_emplace(race.race, race.outcome).first->second == race.outcome && agree;
    }
  }
  const Outcome outcome = outcome_to_show(members.front());
  const Corrections& corrections = totals.corrections;
  if (as_json) {
    Json json = outcome_json(outcome);
    json.update({{"races", races.size()},
                 {"clients", members.size()},
                 {"clients_agree", agree},
                 {"reconnections", totals.reconnections},
                 {"inputs", {{"on_time", totals.on_time}, {"late", totals.late}}},
                 {"corrections",
                  {{"count", corrections.count},
                   {"alone", corrections.alone},
                   {"alone_over_10_cm", corrections.alone_and_noticeable}}},
                 {"snapshots", {{"received", totals.snapshots}, {"lost", totals.snapshots_lost}}},
                 {"bytes",
                  {{"down", totals.traffic.bytes_received},
                   {"up", totals.traffic.bytes_sent},
                   {"down_per_s", totals.down_per_second},
                   {"up_per_s", totals.up_per_second}}}});
    print_json(json);
    return agree;
  }
  fmt::print("{}", results_table(outcome));
  if (!members.front().races.empty()) print_ratings(members.front().races.back());
  if (const fb::RoomStateT* room = members.front().bot->client().room();
      room != nullptr && !room->cup_standings.empty()) {
    std::vector<CupStanding> standings;
    for (const auto& row : room->cup_standings) standings.push_back({row->name, row->points});
    fmt::print("{}", cup_table(standings));
  }
  fmt::print(
      "{} client(s), {} race(s){}; {} of {} inputs late; {} of {} corrections away from traffic "
      "over 10 cm\n"
      "Per client, at most {:.0f} B/s down and {:.0f} B/s up; {} reconnection(s)\n",
      members.size(), races.size(), agree ? "" : ", WITH DIFFERENT RESULTS", totals.late,
      totals.late + totals.on_time, corrections.alone_and_noticeable, corrections.alone,
      totals.down_per_second, totals.up_per_second, totals.reconnections);
  return agree;
}

}  // namespace hookline
