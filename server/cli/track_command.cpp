#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "catalog/catalog.hpp"
#include "commands.hpp"
#include "output/exit_code.hpp"
#include "output/formats.hpp"
#include "sim/simulation.hpp"
#include "system/files.hpp"
#include "system/worker_pool.hpp"
#include "track_flags.hpp"
#include "track_map.hpp"

namespace hookline {
namespace {

struct TrackCheckArguments {
  std::string track;
  std::string mode;
  std::size_t bots = 8;
  int seeds = 2;
  float scale = 1;
  std::string vehicle;
  std::filesystem::path svg;
  std::vector<std::filesystem::path> content;
  bool json = false;
};

struct Trial {
  std::string mode;
  std::string_view difficulty;
  int cars = 0;
  int finished = 0;
  int respawns = 0;
  double best_lap_s = 0;

  void add(const Result& result) {
    ++cars;
    finished += result.finished ? 1 : 0;
    respawns += result.respawns;
    if (result.best_lap_s > 0 && (best_lap_s == 0 || result.best_lap_s < best_lap_s)) {
      best_lap_s = result.best_lap_s;
    }
  }
};

struct Mishap {
  std::uint16_t node = 0;  // where the car last drove on the road
  bool is_fall = false;
  Vec3 place;

  static Mishap of(const Car& car) {
    return {car.progress.safe_spot.node, car.wheels.grounded == 0 && car.body.velocity.y < -3,
            car.body.position};
  }
};

struct TrialRace {
  Outcome outcome;
  std::vector<Mishap> mishaps;
  std::vector<Vec3> driven_line;
};

TrialRace race_on_trial(const std::shared_ptr<const Setup>& setup, bool keeps_line) {
  TrialRace race;
  std::vector<Mishap> before(setup->cars.size());
  const RaceState end =
      race_bots(setup, [&](auto /*inputs*/, const RaceState& state, std::span<const Event> events) {
        for (const Event& event : events) {
          if (event.kind == EventKind::kRespawn && event.subject != kByTheMode &&
              !state.cars[event.car].finished()) {
            race.mishaps.push_back(before[event.car]);
          }
        }
        if (keeps_line && state.clock.tick % 6 == 0 && setup->laps_done(state.cars.front()) == 0) {
          race.driven_line.push_back(state.cars.front().body.position);
        }
        std::ranges::transform(state.cars, before.begin(), Mishap::of);
      });
  for (const std::uint8_t seat : end.order) {
    if (!end.cars[seat].finished()) race.mishaps.push_back(Mishap::of(end.cars[seat]));
  }
  race.outcome = outcome_of(*setup, end);
  return race;
}

struct TroubleSpot {
  Vec3 place;
  float distance = 0;  // along the route
  int fell = 0;
  int stuck = 0;

  std::string summary() const {
    return text(fell > 0 ? text(fell, " fell") : "", fell > 0 && stuck > 0 ? ", " : "",
                stuck > 0 ? text(stuck, " got stuck") : "");
  }
};

// Things that are allowed, but probably not meant.
std::vector<std::string> warnings_about(const Course& course, std::uint32_t mechanics) {
  constexpr std::size_t kUsualField = 16;
  constexpr float kOutOfReach = 3;
  const Track& track = course.track;
  std::vector<std::string> warnings;
  const std::map<Mechanic, std::size_t> counts{{kGrapple, track.anchors.size()},
                                               {kRails, track.rails.size()},
                                               {kItems, track.item_boxes.size()},
                                               {kHunters, track.hunters.size()},
                                               {kDestructibles, track.destructibles.size()},
                                               {kCrumbling, track.tile_count},
                                               {kDriftZones, track.drift_zones.size()}};
  for (const NamedMechanic& mechanic : kMechanics) {
    if (counts.contains(mechanic.bit) && counts.at(mechanic.bit) > 0 &&
        (mechanics & mechanic.bit) == 0) {
      warnings.push_back(text("it has features for \"", mechanic.name,
                              "\", which neither its modes nor its `mechanics` switch on"));
    }
  }
  if (track.grid.size() < kUsualField && track.is_arena()) {
    warnings.push_back(text("it has spawn points for only ", track.grid.size(), " cars"));
  } else if (track.grid.size() < kUsualField) {
    warnings.emplace_back(
        "the grid is small; it needs more grid nodes, or more road without a jump behind the "
        "start");
  }
  const auto check_reach = [&](const std::string& what, Vec3 place, float reach) {
    const std::uint16_t node = course.route.nearest(place);
    const float offset = course.route.position_at(node, place).offset;
    if (track.is_arena() ? !course.arena.ground_at(place)
                         : magnitude(offset - course.route[node].edge.nearest(offset)) > reach) {
      warnings.push_back(
          text("the ", what, " at x = ", place.x, ", y = ", -place.z, " is off the road"));
    }
  };
  for (const Vec3 place : track.item_boxes) check_reach("pickup", place, kOutOfReach);
  for (const Vec3 place : track.destructibles) check_reach("pickup", place, kOutOfReach);
  for (const Pad& pad : track.pads)
    check_reach("pad", pad.region.base.position, pad.region.size.x / 2);
  for (const auto& [name, region] : track.zones) {
    check_reach("zone " + name, region.base.position, region.size.x / 2);
  }
  return warnings;
}

class TrackCheck {
 public:
  TrackCheck(std::shared_ptr<const Course> course, const TrackCheckArguments& arguments)
      : course_(std::move(course)), arguments_(arguments) {}

  void try_mode(const std::string& mode) {
    const auto seeds = static_cast<std::size_t>(arguments_.seeds);
    std::vector<TrialRace> races(kDifficulties.size() * seeds);
    WorkerPool(usable_cores()).run(races.size(), races.size(), [&](std::size_t index) {
      RaceOptions options{.mode = mode, .seed = index % seeds + 1};
      add_bots(options, std::min(arguments_.bots, course_->track.grid.size()),
               static_cast<Difficulty>(index / seeds));
      for (Entrant& entrant : options.entrants) entrant.vehicle = arguments_.vehicle;
      races[index] =
          race_on_trial(std::make_shared<const Setup>(course_, options), index + 1 == races.size());
    });
    for (std::size_t index = 0; index < races.size(); ++index) {
      if (index % seeds == 0) trials_.push_back({mode, kDifficulties[index / seeds].name});
      for (const Result& result : races[index].outcome.results) trials_.back().add(result);
      for (const Mishap& mishap : races[index].mishaps) note_trouble(mishap);
    }
    driven_line_ = std::move(races.back().driven_line);
  }

  bool passed() const {
    return std::ranges::all_of(trials_,
                               [](const Trial& trial) { return trial.finished == trial.cars; });
  }

  std::string map() const {
    std::vector<MapMark> marks;
    for (const auto& [stretch, spot] : trouble_) marks.push_back({spot.place, spot.summary()});
    return track_map(course_->track, driven_line_, marks);
  }

  void print() const {
    const Track& track = course_->track;
    const std::string road = fmt::format("{} of {:.0f} m", track.closed ? "a lap" : "an open road",
                                         course_->route.lap_length());
    fmt::print("{}: {}, {} triangles, {} checkpoints, room for {} cars\n", printable(track.name),
               track.is_arena() ? "an arena" : road, track.triangles.size(),
               track.checkpoints.size(), track.grid.size());
    for (const Trial& trial : trials_) {
      fmt::print("  {:<10} {:<7} {} of {} finished, {} respawns, best lap {}\n", trial.mode,
                 trial.difficulty, trial.finished, trial.cars, trial.respawns,
                 trial.best_lap_s > 0 ? time_text(trial.best_lap_s) : "-");
    }
    for (const auto& [stretch, spot] : trouble_) {
      fmt::print("  at {:.0f} m (x = {:.0f}, y = {:.0f}): {}\n", spot.distance, spot.place.x,
                 -spot.place.z, spot.summary());
    }
    fmt::print("{}\n", passed() ? "Every bot finished." : "FAILED: some bots did not finish.");
  }

  Json json() const {
    Json report{{"track", course_->track.name},
                {"passed", passed()},
                {"length_m", course_->route.lap_length()},
                {"grid", course_->track.grid.size()},
                {"trials", Json::array()},
                {"trouble", Json::array()}};
    for (const Trial& trial : trials_) {
      report["trials"].push_back({{"mode", trial.mode},
                                  {"difficulty", trial.difficulty},
                                  {"cars", trial.cars},
                                  {"finished", trial.finished},
                                  {"respawns", trial.respawns},
                                  {"best_lap_s", trial.best_lap_s}});
    }
    for (const auto& [stretch, spot] : trouble_) {
      report["trouble"].push_back({{"distance_m", spot.distance},
                                   {"x", spot.place.x},
                                   {"y", -spot.place.z},
                                   {"fell", spot.fell},
                                   {"stuck", spot.stuck}});
    }
    return report;
  }

 private:
  void note_trouble(const Mishap& mishap) {
    constexpr float kStretch = 40;
    const RouteNode& node = course_->route[mishap.node];
    const bool is_arena = course_->track.is_arena();
    const Vec3 place = is_arena ? mishap.place : node.position;
    const std::pair<int, int> stretch =
        is_arena
            ? std::pair(nearest_int(2 * place.x / kStretch), nearest_int(2 * place.z / kStretch))
            : std::pair<int, int>(node.distance / kStretch, node.shortcut);
    TroubleSpot& spot =
        trouble_.try_emplace(stretch, TroubleSpot{place, node.distance}).first->second;
    ++(mishap.is_fall ? spot.fell : spot.stuck);
  }

  std::shared_ptr<const Course> course_;
  const TrackCheckArguments& arguments_;
  std::vector<Trial> trials_;
  std::map<std::pair<int, int>, TroubleSpot> trouble_;
  std::vector<Vec3> driven_line_;  // of one car in the last race
};

int track_check_command(const TrackCheckArguments& arguments) {
  check_replaceable(arguments.svg, ".svg");
  const Catalog catalog(arguments.content);
  const Venue venue = catalog.venue(arguments.track, arguments.scale);
  std::vector modes = venue.modes;
  modes.resize(std::max<std::size_t>(venue.named_modes, 1));
  TrackCheck check(venue.course, arguments);
  for (const std::string& mode : arguments.mode.empty() ? modes : std::vector{arguments.mode}) {
    check.try_mode(venue.mode_for(mode));
  }
  if (!arguments.svg.empty()) write_text_file(arguments.svg, check.map());
  std::uint32_t mechanics = venue.course->track.mechanics;
  for (const ModeSpec& mode : catalog.tuning().modes) {
    if (std::ranges::count(venue.modes, mode.name) != 0) mechanics |= mode.mechanics;
  }
  const std::vector warnings = warnings_about(*venue.course, mechanics);
  if (arguments.json) {
    Json report = check.json();
    report["warnings"] = warnings;
    print_json(report);
  } else {
    check.print();
    for (const std::string& warning : warnings) fmt::print("Warning: {}.\n", warning);
  }
  return check.passed() ? kExitSuccess : kExitFailure;
}

}  // namespace

void add_track_commands(Command hookline) {
  Command check = hookline.subcommand("track", "Work with tracks")
                      .subcommand("check", "Validate a track and race bots over it");
  TrackCheckArguments& arguments = check.runs(track_check_command);
  check.option("T", arguments.track, kTrackHelp).required();
  check.option("--mode", arguments.mode, "Only this mode (default: each that a stage names)");
  check.number("--bots", arguments.bots, 1, kMaxSeats, "Bots in each race");
  check.number("--seeds", arguments.seeds, 1, 1000, "Races at each difficulty");
  check.option("--svg", arguments.svg, "Draw a map, with the trouble spots, into this file");
  check.option("--vehicle", arguments.vehicle, "The vehicle that every bot drives");
  add_scale_flag(check, arguments.scale);
  add_content_flag(check, arguments.content);
  add_json_flag(check, arguments.json);
}

}  // namespace hookline
