#include "support/rig.hpp"

#include <algorithm>
#include <numeric>

#include "base/named.hpp"
#include "math/trig.hpp"
#include "sim/mechanics/mechanics.hpp"
#include "sim/vehicles/driving.hpp"
#include "support/scratch.hpp"
#include "toml/tuning_file.hpp"
#include "track/road_mesh.hpp"

namespace hookline::test {

Rig::Rig(const std::vector<std::string>& vehicles, const std::string& mode)
    : track{.name = "flat", .closed = false, .surfaces = basic_surfaces()},
      tuning(game_data().tuning),
      options(options_of({.mode = mode, .cars = vehicles.size(), .vehicles = vehicles})) {
  constexpr float kTile = 10;
  constexpr Span kWidth{-190, 190};
  for (int row = 0; row < 120; ++row) {
    for (int column = -19; column < 19; ++column) {
      const Vec3 corner{static_cast<float>(column) * kTile, 0, static_cast<float>(row) * kTile};
      add_quad(corner, corner + Vec3{0, 0, kTile}, corner + Vec3{kTile, 0, kTile},
               corner + Vec3{kTile, 0, 0});
    }
  }
  for (int point = 0; point < 300; ++point) {
    track.route.push_back({{0, 0, static_cast<float>(point) * kRouteSpacing},
                           {1, 0, 0},
                           kWidth,
                           kWidth,
                           kWidth,
                           kRoadSurface});
  }
  track.checkpoints = {10, 290};
  for (std::size_t slot = 0; slot < kMaxSeats; ++slot) {
    track.grid.push_back({{static_cast<float>(slot) * -2.9F, 0, 30}, {}});
  }
  tuning.race.countdown = 0;
  tuning.race.lost_time = 600;
}

void Rig::add_quad(Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
  const auto first = static_cast<std::uint32_t>(track.vertices.size());
  track.vertices.insert(track.vertices.end(), {a, b, c, d});
  track.triangles.push_back({{first, first + 1, first + 2}, kRoadSurface});
  track.triangles.push_back({{first, first + 2, first + 3}, kRoadSurface});
}

void Rig::add_wall(Vec3 from, Vec3 to, float height) {
  const int pieces = std::max(nearest_int(length(to - from) / 2), 1);
  const auto foot = [&](int i) {
    return mix(from, to, static_cast<float>(i) / static_cast<float>(pieces));
  };
  for (int i = 0; i < pieces; ++i) {
    add_quad(foot(i), foot(i + 1), foot(i + 1) + kUp * height, foot(i) + kUp * height);
  }
}

VehicleSpec& Rig::vehicle(std::string_view name) {
  return tuning.vehicles[index_named(tuning.vehicles, name, "vehicle")];
}

void Rig::use_script(std::string_view source, std::string_view keys) {
  const Scratch folder;
  folder.write("test.lua", source);
  const TomlTable document = TomlTable::read(folder.write(
      "modes.toml", text("[mode.test]\nscript = 'test.lua'\nvehicles = 'kart'\n", keys)));
  read_tuning(document, tuning);
  document.refuse_unknown_keys();
  check_complete(tuning, "content");
  options.mode = "test";
}

double& Rig::value(std::string_view name, std::size_t index, ModeOutline::Scope scope) {
  const ModeOutline& outline = setup->outline;
  const std::size_t variable = index_named(outline.variables.at(scope), name, "variable");
  return state.mode.values[outline.slot_of(scope, index, variable)].number;
}

void Rig::start() {
  options.grid.resize(options.entrants.size());
  std::iota(options.grid.begin(), options.grid.end(), 0);
  setup = std::make_shared<const Setup>(course_of(track, tuning), options);
  simulation_.emplace(setup);
  state = starting_state(*setup);
  inputs.assign(setup->seat_count(), {});
  events.clear();
}

void Rig::place(std::size_t index, Vec3 where, Vec3 velocity) {
  place_car(car(index), *setup->cars[index].vehicle, {where, facing(flat(velocity))});
  body(index).velocity = velocity;
  start_progress(*setup, car(index), false);
  std::uint32_t& passed = car(index).progress.checkpoints;
  for (passed = 0; passed + 1 < setup->checkpoint_count &&
                   setup->checkpoint(passed).node <= car(index).progress.spot.node &&
                   setup->checkpoint(passed).turns == 0;) {
    ++passed;
  }
}

void Rig::give(std::size_t index, std::string_view item) {
  car(index).powers.item = static_cast<std::uint16_t>(index_named(tuning.powers, item, "item"));
}

void Rig::step(std::uint32_t ticks) {
  while (ticks-- > 0 && simulation_) {
    const std::span happened = simulation_->step(state, inputs);
    events.insert(events.end(), happened.begin(), happened.end());
  }
}

void Rig::run(float seconds, const std::function<void()>& after_each_tick) {
  run_until(seconds, [&] {
    if (after_each_tick) after_each_tick();
    return false;
  });
}

bool Rig::run_until(float seconds, const std::function<bool()>& condition) {
  for (std::uint32_t tick = 0; tick < ticks_in(seconds); ++tick) {
    step();
    if (condition()) return true;
  }
  return false;
}

float Rig::slip(std::size_t index) {
  const Vec3 velocity = basis(index).to_local(body(index).velocity);
  return angle_of(magnitude(velocity.x), velocity.z) / radians(1);
}

std::size_t Rig::count(EventKind kind) const {
  return std::ranges::count(events, kind, &Event::kind);
}

}  // namespace hookline::test
