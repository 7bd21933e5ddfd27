#include "sim/setup.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include "base/named.hpp"
#include "math/trig.hpp"
#include "sim/modes/rules.hpp"
#include "sim/vehicles/model.hpp"

namespace hookline {
namespace {

const Vehicle& vehicle_named(Setup& setup, std::string_view name) {
  const VehicleSpec& spec =
      setup.tuning->vehicles[index_named(setup.tuning->vehicles, name, "vehicle")];
  const auto found =
      std::ranges::find(setup.vehicles, &spec, [](const Vehicle& v) { return &v.spec; });
  return found != setup.vehicles.end() ? *found : setup.vehicles.emplace_back(spec, *setup.course);
}

std::uint8_t choose_ability(const Tuning& tuning, std::string& name, std::uint64_t turn) {
  std::vector<PowerSpec> abilities;
  std::ranges::copy_if(tuning.powers, std::back_inserter(abilities), &PowerSpec::is_ability);
  if (name.empty() && abilities.empty()) return kNoPower;
  name = abilities[name.empty() ? turn % abilities.size()
                                : index_named(abilities, name, "drift ability")]
             .name;
  return static_cast<std::uint8_t>(index_named(tuning.powers, name, "drift ability"));
}

void seat_entrants(Setup& setup) {
  const Track& track = setup.track();
  if (setup.seat_count() < 1 || setup.seat_count() > track.grid.size()) {
    refuse("a race on ", in_quotes(track.name), " takes 1 to ", track.grid.size(), " cars, not ",
           setup.seat_count());
  }
  const std::vector offered = vehicles_for(*setup.tuning, *setup.mode);
  Random random{setup.options.seed};
  std::uint64_t vehicle_turn = random.below(1000);
  std::uint64_t ability_turn = random.below(1000);
  for (Entrant& entrant : setup.options.entrants) {
    if (entrant.vehicle.empty()) {
      if (offered.empty()) refuse("the mode ", in_quotes(setup.mode->name), " offers no vehicle");
      entrant.vehicle = offered[vehicle_turn++ % offered.size()]->name;
    }
    const Vehicle& vehicle = vehicle_named(setup, entrant.vehicle);
    const std::uint32_t mechanics =
        (setup.mode->mechanics | track.mechanics | vehicle.spec.mechanics) &
        ~setup.options.mechanics_off;
    setup.cars.push_back(
        {&vehicle, &setup.tuning->skills.at(static_cast<std::size_t>(entrant.difficulty)),
         mechanics, choose_ability(*setup.tuning, entrant.ability, ability_turn++)});
    setup.mechanics |= mechanics;
  }
}

// Players are dealt before bots, so that they are spread evenly. Team n of T starts on the slots
// n, n + T and so on, which an arena puts together.
void deal_teams(Setup& setup) {
  const RaceOptions& options = setup.options;
  std::vector<std::uint8_t> seats(setup.seat_count());
  for (std::size_t seat = 0; seat < seats.size(); ++seat) {
    seats[options.grid[seat]] = static_cast<std::uint8_t>(seat);
    setup.cars[seat].slot = options.grid[seat];
  }
  const std::size_t teams = setup.outline.teams.size();
  if (teams == 0) return;
  std::vector dealt = seats;
  std::stable_partition(dealt.begin(), dealt.end(),
                        [&](std::uint8_t seat) { return !options.entrants[seat].is_bot; });
  std::vector<std::size_t> next_slots(teams);
  std::iota(next_slots.begin(), next_slots.end(), 0);
  for (std::size_t turn = 0; const std::uint8_t seat : dealt) {
    setup.cars[seat].team = static_cast<std::uint16_t>(turn++ % teams);
  }
  for (const std::uint8_t seat : seats) {
    std::size_t& slot = next_slots[setup.cars[seat].team];
    setup.cars[seat].slot = static_cast<std::uint8_t>(std::exchange(slot, slot + teams));
  }
}

void set_length(Setup& setup) {
  constexpr float kLongestRace = 12 * 3600;  // race times overflow a little later
  const Track& track = setup.track();
  int& laps = setup.options.laps;
  if (laps < 0 || laps > kMaxLaps) refuse("a race has 1 to ", kMaxLaps, " laps, not ", laps);
  if (laps == 0) laps = setup.mode->laps;
  if (setup.outline.layout == ModeOutline::kEndless) laps = kMaxLaps;
  if (!track.closed) laps = 1;
  const auto per_lap = static_cast<std::uint32_t>(track.checkpoints.size());
  setup.checkpoint_count =
      track.closed ? static_cast<std::uint32_t>(laps) * per_lap + 1 : std::max(per_lap, 1U);
  const float kilometres =
      setup.outline.has_finish() ? static_cast<float>(laps) * setup.route().lap_length() / 1000 : 1;
  setup.last_tick = setup.go_tick +
                    ticks_in(lesser(setup.mode->time_limit * greater(kilometres, 1), kLongestRace));
}

}  // namespace

Vehicle::Vehicle(const VehicleSpec& numbers, const Course& course)
    : spec(numbers), model(vehicle_models()[spec.model]), chassis(spec), reach(chassis.half_size) {
  const SuspensionSpec& suspension = spec.suspension;
  mounts.resize((suspension.wheels.size() + kLaneCount - 1) / kLaneCount);
  float mount_height = 0;
  for (std::size_t i = 0; i < suspension.wheels.size(); ++i) {
    const Vec3 mount = suspension.wheels[i];
    mounts[i / kLaneCount].set_lane(static_cast<int>(i % kLaneCount), mount);
    reach =
        greater(reach, magnitudes(mount) + Vec3{suspension.probe_radius, suspension.float_distance,
                                                suspension.probe_radius});
    mount_height += mount.y;
  }
  const auto wheels = static_cast<float>(suspension.wheels.size());
  const float sag = spec.mass * course.track.gravity / (wheels * suspension.strength);
  ride_height =
      greater(suspension.float_distance * (1 - sag) - mount_height / wheels, chassis.half_size.y);
  safe_speeds = course.guide.safe_speeds(course.track, course.route, spec, model);
}

Setup::Setup(std::shared_ptr<const Course> where, RaceOptions chosen,
             std::optional<ModeOutline> told)
    : course(std::move(where)),
      tuning(course->tuning.get()),
      options(std::move(chosen)),
      mode(&tuning->modes[index_named(tuning->modes, options.mode, "mode")]),
      rules(&mode_rules()[mode->rules]),
      outline(told ? std::move(*told) : outline_of(*tuning, *mode)),
      go_tick(ticks_in(tuning->race.countdown)),
      regrow_ticks(ticks_in(tuning->crumbling.regrow)),
      view_cosine(cosine(radians(tuning->grapple.view_angle))) {
  if (const std::string misfit = outline.misfit_on(track()); !misfit.empty()) {
    refuse("the mode ", in_quotes(mode->name), " cannot be played on ", in_quotes(track().name),
           ": ", misfit);
  }
  for (const EntityKind& kind : outline.entities) entity_types.emplace_back(kind);
  for (const PlacedBody& body : track().bodies) entity_types.emplace_back(body.kind);
  for (std::size_t power = 0; power < tuning->powers.size(); ++power) {
    items[power] =
        mode->items.empty() || std::ranges::count(mode->items, tuning->powers[power].name) != 0;
  }
  set_length(*this);
  seat_entrants(*this);
  const std::vector drawn = draw_grid(std::vector<int>(seat_count()), options.seed);
  if (options.grid.empty()) options.grid = drawn;
  if (!std::ranges::is_permutation(options.grid, drawn)) {
    refuse("the grid does not give each car one of the first slots");
  }
  deal_teams(*this);
  if (has(kHunters) && !track().hunters.empty()) {
    cars.resize(cars.size() + track().hunters.size(),
                {&vehicle_named(*this, tuning->hunters.vehicle)});
  }
}

std::optional<double> Setup::car_value(const RaceState& state, std::size_t seat,
                                       std::string_view name) const {
  const std::optional variable = find_named(outline.variables[ModeOutline::kOfCar], name);
  if (!variable || seat >= seat_count()) return std::nullopt;
  const Value value = state.mode.values[outline.slot_of(ModeOutline::kOfCar, seat, *variable)];
  return value.kind == Value::kNumber ? std::optional(value.number) : std::nullopt;
}

int Setup::laps_done(const Car& car) const {
  if (track().is_arena()) return 0;
  if (car.progress.checkpoints == checkpoint_count) return options.laps;
  return static_cast<int>((std::max(car.progress.checkpoints, 1U) - 1) /
                          track().checkpoints.size());
}

void add_bots(RaceOptions& options, std::size_t seats, Difficulty difficulty) {
  for (int number = 1; options.entrants.size() < seats; ++number) {
    options.entrants.push_back({.name = text("Bot ", number), .difficulty = difficulty});
  }
}

std::uint32_t mechanics_named(const std::vector<std::string>& names) {
  std::uint32_t bits = 0;
  for (const std::string& name : names)
    bits |= kMechanics[index_named(kMechanics, name, "mechanic")].bit;
  return bits;
}

std::vector<std::uint8_t> draw_grid(std::span<const int> points, std::uint64_t seed) {
  constexpr std::uint64_t kGridTopic = 0x67726964;
  Random random = Random{seed}.branch(kGridTopic);
  std::vector<std::tuple<int, std::uint64_t, std::size_t>> lots;
  for (const int own : points) lots.emplace_back(own, random.next(), lots.size());
  std::ranges::sort(lots);
  std::vector<std::uint8_t> grid(lots.size());
  for (std::uint8_t slot = 0; const auto& lot : lots) grid[std::get<2>(lot)] = slot++;
  return grid;
}

std::vector<const VehicleSpec*> vehicles_for(const Tuning& tuning, const ModeSpec& mode) {
  std::vector<const VehicleSpec*> offered;
  for (const VehicleSpec& vehicle : tuning.vehicles) {
    if (mode.vehicles.empty() ? vehicle.selectable && vehicle.model == mode.model
                              : std::ranges::count(mode.vehicles, vehicle.name) != 0) {
      offered.push_back(&vehicle);
    }
  }
  return offered;
}

}  // namespace hookline
