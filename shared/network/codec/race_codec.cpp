#include "codec/race_codec.hpp"

#include <numeric>

#include "protocol/compression.hpp"
#include "system/files.hpp"
#include "toml/tuning_file.hpp"

namespace hookline {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;

// Each list is stored in a statement of its own: the order of a call's arguments differs between
// compilers, and a course's id depends on the order of its bytes.
// `shape` gets the checksum of all but its theme.
flatbuffers::Offset<fb::Track> store(Builder& b, const Track& track, std::string& shape) {
  const auto name = b.CreateString(track.name);
  const auto surfaces = store_tables(b, track.surfaces, [&](const Surface& surface) {
    return fb::CreateSurface(b, b.CreateString(surface.name), surface.grip, surface.speed);
  });
  const auto vertices = store_structs<fb::Vec3>(b, track.vertices);
  const auto triangles = store_structs<fb::Triangle>(b, track.triangles);
  const auto route = store_structs<fb::RoutePoint>(b, track.route);
  const auto shortcuts = store_tables(b, track.shortcuts, [&](const Shortcut& shortcut) {
    return fb::CreateShortcut(b, shortcut.leaves, shortcut.rejoins,
                              store_structs<fb::RoutePoint>(b, shortcut.points),
                              shortcut.first_tile, shortcut.tile_count);
  });
  const auto checkpoints = b.CreateVector(track.checkpoints);
  const auto grid = store_structs<fb::Pose>(b, track.grid);
  const auto anchors = store_structs<fb::Anchor>(b, track.anchors);
  const auto rails = store_tables(b, track.rails, [&](const Rail& rail) {
    return fb::CreateRail(b, store_structs<fb::Vec3>(b, rail.points));
  });
  const auto item_boxes = store_structs<fb::Vec3>(b, track.item_boxes);
  const auto destructibles = store_structs<fb::Vec3>(b, track.destructibles);
  const auto hunters = store_structs<fb::Pose>(b, track.hunters);
  const auto drift_zones = store_structs<fb::DriftZone>(b, track.drift_zones);
  const auto fixtures = store_fixtures(b, track);
  shape =
      text(checksum({b.GetCurrentBufferPointer(), b.GetSize()}), " ",
           std::bit_cast<std::uint32_t>(track.gravity), " ", track.closed, " ", track.mechanics);
  const auto theme = b.CreateString(track.theme);
  return fb::CreateTrack(b, name, theme, track.gravity, track.closed, track.mechanics, surfaces,
                         vertices, triangles, track.tile_count, route, shortcuts, checkpoints, grid,
                         anchors, rails, item_boxes, destructibles, hunters, drift_zones, fixtures);
}

Track unchecked_track(const fb::Track& stored) {
  std::size_t points = 0;
  const auto counted = [&](const auto* list) {
    points += list->size();
    if (points > 2 * kMaxRoutePoints) refuse("its shortcuts and rails have too many points");
    return list;
  };
  Track track{
      .name = load_text(stored.name()),
      .theme = load_text(stored.theme()),
      .gravity = stored.gravity(),
      .closed = stored.closed(),
      .mechanics = stored.mechanics(),
      .surfaces = load_tables(stored.surfaces(), kMaxFeatures,
                              [](const fb::Surface& s) {
                                return Surface{load_text(s.name()), s.grip(), s.speed()};
                              }),
      .vertices = load_structs<Vec3>(stored.vertices()),
      .triangles = load_structs<Triangle>(stored.triangles()),
      .tile_count = stored.tile_count(),
      .route = load_structs<RoutePoint>(stored.route()),
      .shortcuts = load_tables(stored.shortcuts(), kMaxFeatures,
                               [&](const fb::Shortcut& s) {
                                 return Shortcut{s.leaves(), s.rejoins(),
                                                 load_structs<RoutePoint>(counted(s.points())),
                                                 s.first_tile(), s.tile_count()};
                               }),
      .checkpoints = load_structs<std::uint32_t>(stored.checkpoints()),
      .grid = load_structs<Pose>(stored.grid()),
      .anchors = load_structs<Anchor>(stored.anchors()),
      .rails = load_tables(
          stored.rails(), kMaxFeatures,
          [&](const fb::Rail& rail) { return Rail{load_structs<Vec3>(counted(rail.points()))}; }),
      .item_boxes = load_structs<Vec3>(stored.item_boxes()),
      .destructibles = load_structs<Vec3>(stored.destructibles()),
      .hunters = load_structs<Pose>(stored.hunters()),
      .drift_zones = load_structs<DriftZone>(stored.drift_zones())};
  load_fixtures(stored.fixtures(), track);
  return track;
}

}  // namespace

PackedCourse::PackedCourse(std::shared_ptr<const Course> unpacked) : course(std::move(unpacked)) {
  Builder builder;
  std::string shape;
  const auto track = store(builder, course->track, shape);
  TuningTexts texts = tuning_texts(*course->tuning);
  const auto tuning = builder.CreateString(texts.main);
  const std::string common = text(shape, " ", checksum(bytes_of(std::span(texts.main))));
  for (const ModeSpec& mode : course->tuning->modes) {
    const std::string key = text(common, " ", kSimulationVersion, texts.by_custom_mode[mode.name]);
    ids_by_mode[mode.name] = checksum(bytes_of(std::span(key)));
  }
  const auto custom_modes = builder.CreateString(texts.custom_modes);
  const Bytes table =
      finished(builder, fb::CreateCourse(builder, track, tuning, kSimulationVersion, custom_modes));
  bytes = compress(table);
  id = checksum(table);
}

std::string tuning_text_in(const fb::Course& stored) {
  return load_text(stored.tuning(), kMaxTextFileBytes) +
         load_text(stored.custom_modes(), kMaxTextFileBytes);
}

Track load_track(const fb::Track& stored) {
  Track track = unchecked_track(stored);
  check_track(track);
  return track;
}

std::shared_ptr<const Course> unpack_course(ByteSpan packed) {
  const Bytes table = decompress(packed, kMaxCourseBytes);
  const auto& stored = verified<fb::Course>(table);
  auto tuning = std::make_shared<const Tuning>(parse_tuning(tuning_text_in(stored), "its tuning"));
  return std::make_shared<const Course>(unchecked_track(*stored.track()), std::move(tuning));
}

flatbuffers::Offset<fb::RaceOptions> store(Builder& builder, const RaceOptions& options) {
  const auto entrants = store_tables(builder, options.entrants, [&](const Entrant& entrant) {
    return fb::CreateEntrantDirect(builder, entrant.name.c_str(), entrant.vehicle.c_str(),
                                   entrant.ability.c_str(),
                                   static_cast<fb::Difficulty>(entrant.difficulty), entrant.is_bot);
  });
  const auto grid = builder.CreateVector(options.grid);
  return fb::CreateRaceOptions(builder, builder.CreateString(options.mode), options.laps,
                               options.seed, options.mechanics_off, entrants, grid,
                               options.item_seed);
}

RaceOptions load(const fb::RaceOptions& stored) {
  std::vector<std::uint8_t> in_seat_order(
      std::min<std::size_t>(stored.entrants()->size(), kMaxSeats));
  std::iota(in_seat_order.begin(), in_seat_order.end(), 0);
  const std::vector grid =
      stored.grid() != nullptr ? load_structs<std::uint8_t>(stored.grid()) : in_seat_order;
  if (!grid.empty() && !std::ranges::is_permutation(grid, in_seat_order))
    refuse("its grid does not fit its cars");
  return {load_text(stored.mode()),
          stored.laps(),
          stored.seed(),
          stored.mechanics_off(),
          load_tables(stored.entrants(), kMaxSeats,
                      [](const fb::Entrant& entrant) {
                        return Entrant{load_text(entrant.name()), load_text(entrant.vehicle()),
                                       load_text(entrant.ability()),
                                       static_cast<Difficulty>(
                                           std::min(entrant.difficulty(), fb::Difficulty::MAX)),
                                       entrant.is_bot()};
                      }),
          grid,
          stored.item_seed()};
}

flatbuffers::Offset<fb::Outcome> store(Builder& builder, const Outcome& outcome) {
  const auto results = store_tables(builder, outcome.results, [&](const Result& result) {
    return fb::CreateResultDirect(builder, result.seat, result.name.c_str(), result.vehicle.c_str(),
                                  result.finished, result.time_s, result.best_lap_s, result.laps,
                                  result.respawns, result.stars, result.score, result.has_left,
                                  result.is_out,
                                  result.team.empty() ? nullptr : result.team.c_str(), result.rank);
  });
  const auto teams = store_tables(builder, outcome.teams, [&](const TeamResult& team) {
    return fb::CreateTeamResultDirect(builder, team.place, team.name.c_str(), team.score);
  });
  return fb::CreateOutcome(builder, outcome.ticks, outcome.hash, results, teams,
                           builder.CreateString(outcome.failure));
}

Outcome load(const fb::Outcome& stored) {
  int place = 0;
  return {stored.ticks(), stored.hash(),
          load_tables(stored.results(), kMaxSeats,
                      [&](const fb::Result& result) {
                        if (result.stars().value_or(0) < 0 || result.stars().value_or(0) > 5) {
                          refuse("it has an impossible number of stars");
                        }
                        return Result{++place,
                                      result.seat(),
                                      load_text(result.name()),
                                      load_text(result.vehicle()),
                                      result.finished(),
                                      result.time_s(),
                                      result.best_lap_s(),
                                      result.laps(),
                                      result.respawns(),
                                      result.stars(),
                                      result.score(),
                                      result.has_left(),
                                      result.is_out(),
                                      load_text(result.team()),
                                      result.rank()};
                      }),
          load_tables(stored.teams(), kMaxTeams,
                      [](const fb::TeamResult& team) {
                        return TeamResult{team.place(), load_text(team.name()), team.score()};
                      }),
          load_text(stored.failure(), 16'384)};
}

std::vector<Event> load_events(const flatbuffers::Vector<const fb::Event*>* stored) {
  std::vector events = load_structs<Event>(stored);
  std::erase_if(events, [](const Event& event) {
    return static_cast<std::size_t>(event.kind) >= kEventKinds.size();
  });
  return events;
}

}  // namespace hookline
