#include "sim/simulation.hpp"

#include <numeric>
#include <stdexcept>

#include "sim/ai/driver.hpp"
#include "sim/ai/hunter.hpp"
#include "sim/mechanics/mechanics.hpp"
#include "sim/modes/rules.hpp"
#include "sim/physics/motion.hpp"
#include "sim/powers/kind.hpp"
#include "sim/vehicles/driving.hpp"
#include "sim/world/entities.hpp"

namespace hookline {
namespace {

void take_input(const Tick& tick, Actor& actor, Input committed) {
  Car& car = *actor.car;
  Input input;
  if (!tick.is_seat(actor)) {
    if (!actor.is_held) input = hunt(tick, actor);
  } else if (committed.holds(Input::kAutopilot) || car.finished()) {
    input = committed == car.committed ? drive_in_turns(tick.setup, tick.state, actor.index, car)
                                       : drive(tick.setup, tick.state, actor.index, car.driver);
  } else {
    input = committed;
    input.buttons &= static_cast<std::uint16_t>(~Input::kByProgram);
  }
  if (actor.is_held || car.finished()) input.buttons &= Input::kDrift;
  actor.pressed = input.buttons & static_cast<std::uint16_t>(~car.input.buttons);
  car.committed = committed;
  car.input = input;
  actor.is_asleep = !tick.is_seat(actor) && sleeps(tick, actor);
}

// In place, as copying a whole actor that was just written stalls the processor.
void begin_tick(Actor& actor, const Setup& setup, RaceState& state, std::uint8_t index) {
  Car& car = state.cars[index];
  actor.car = &car;
  actor.setup = &setup.cars[index];
  actor.index = index;
  actor.is_held = state.clock.tick < setup.go_tick || car.progress.hold_ticks != 0 ||
                  (car.finished() && (!setup.track().closed || car.is_out()));
  actor.basis = basis_of(car.body.orientation);
  actor.start = car.body.position;
  actor.start_velocity = car.body.velocity;
  actor.modifiers = modifiers_of(*setup.tuning, car);
  actor.impacts = {};
}

}  // namespace

struct Simulation::Workspace {
  explicit Workspace(std::shared_ptr<const Setup> race)
      : setup(std::move(race)),
        everyone(setup->cars.size()),
        actors(everyone.size()),
        motion(*setup) {
    std::iota(everyone.begin(), everyone.end(), 0);
  }

  std::span<const Event> step(RaceState& state, std::span<const std::uint8_t> cars,
                              std::span<const Input> inputs, bool is_prediction) {
    const std::span active = std::span(actors).first(cars.size());
    for (std::size_t i = 0; i < cars.size(); ++i) begin_tick(active[i], *setup, state, cars[i]);
    nearby.gather(active);
    events.clear();
    const Tick tick{
        *setup, *setup->tuning,      state,        active, active.first(inputs.size()), nearby,
        events, setup->holes(state), is_prediction};
    if (tick.now() == setup->go_tick) {
      events.push_back({.tick = tick.now(), .kind = EventKind::kGo, .strength = 1});
    }

    for (std::size_t i = 0; i < cars.size(); ++i) {
      take_input(tick, active[i], i < inputs.size() ? inputs[i] : Input{});
    }
    use_powers(tick);
    move_projectiles(tick);
    fight(tick);
    aim_grapples(tick);
    jump(tick);
    draft(tick);

    motion.look_around(tick);
    drive_vehicles(tick);
    ride_rails(tick);
    motion.move(tick);

    feel_impacts(tick);
    cross_pads(tick);
    collect_pickups(tick);
    count_laps(tick);
    respawn_the_lost(tick);
    carry_entities(*setup, state);
    if (!is_prediction) run_mode(tick);
    ++state.clock.tick;
    return events;
  }

  void run_mode(const Tick& tick) {
    if (!mode) mode = setup->rules->make(*setup);
    if (tick.now() == 0) mode->start(tick);
    mode->update(tick);
    RaceClock& clock = tick.state.clock;
    if (mode->is_over(tick)) clock.last_tick = std::min(clock.last_tick, tick.now() + 1);
    const bool is_last = tick.now() + 1 == clock.last_tick;
    if (is_last && !setup->outline.has_finish()) {
      for (const Actor& actor : tick.seats) retire(tick, actor, false);
    }
    mode->rank(tick);
    if (!is_last) return;
    mode->end(tick);
    mode->rank(tick);
  }

  std::shared_ptr<const Setup> setup;
  std::vector<std::uint8_t> everyone;
  std::vector<Actor> actors;
  NearbyCars nearby;
  Motion motion;
  std::unique_ptr<Mode> mode;  // made when first needed, which in a client is never
  std::vector<Event> events;
};

namespace {

ModeState starting_mode_state(const Setup& setup) {
  const ModeOutline& outline = setup.outline;
  ModeState state{.team_places = std::vector<std::uint8_t>(outline.teams.size(), 1)};
  const std::array<std::size_t, 3> owners{1, outline.teams.size(), setup.seat_count()};
  for (std::size_t scope = 0; scope < owners.size(); ++scope) {
    for (std::size_t owner = 0; owner < owners.at(scope); ++owner) {
      for (const Variable& variable : outline.variables.at(scope))
        state.values.push_back(variable.start);
    }
  }
  if (outline.is_scripted) {
    state.zones.resize(setup.seat_count());
    state.goals.resize(setup.seat_count());
  }
  return state;
}

}  // namespace

RaceState starting_state(const Setup& setup) {
  const Track& track = setup.track();
  RaceState state;
  const RaceOptions& options = setup.options;
  state.clock = {.random = Random{options.seed}.branch(options.item_seed),
                 .last_tick = setup.last_tick};
  state.cars.resize(setup.cars.size());
  state.order.resize(setup.seat_count());
  for (std::size_t index = 0; index < state.cars.size(); ++index) {
    Car& car = state.cars[index];
    const bool is_seat = index < setup.seat_count();
    const CarSetup& own = setup.cars[index];
    place_car(car, *own.vehicle,
              is_seat ? track.grid[own.slot] : track.hunters[index - setup.seat_count()]);
    start_progress(setup, car, is_seat);
    if (!is_seat) continue;
    state.order[own.slot] = static_cast<std::uint8_t>(index);
    car.progress.place = static_cast<std::uint16_t>(own.slot + 1);
    car.status.team = own.team;
  }
  state.mode = starting_mode_state(setup);
  for (std::size_t kind = setup.outline.entities.size(); const PlacedBody& body : track.bodies) {
    spawn_entity(setup, state, kind++, body.base);
  }
  if (setup.has(kItems)) state.box_returns.resize(track.item_boxes.size());
  if (setup.has(kDestructibles)) state.destructible_returns.resize(track.destructibles.size());
  if (setup.has(kCrumbling)) state.tile_falls.resize(track.tile_count);
  return state;
}

Simulation::Simulation(std::shared_ptr<const Setup> setup)
    : workspace_(std::make_unique<Workspace>(std::move(setup))) {}
Simulation::~Simulation() = default;
Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;

std::span<const Contact> Simulation::contacts() const { return workspace_->motion.contacts(); }

std::span<const Event> Simulation::step(RaceState& state, std::span<const Input> inputs) {
  if (inputs.size() != workspace_->setup->seat_count()) {
    throw std::invalid_argument("a step takes one input per seat");
  }
  return workspace_->step(state, workspace_->everyone, inputs, false);
}

std::span<const Event> Simulation::predict(RaceState& state, std::span<const std::uint8_t> cars,
                                           std::span<const Input> inputs) {
  if (inputs.size() > cars.size()) throw std::invalid_argument("a step takes one input per seat");
  return workspace_->step(state, cars, inputs, true);
}

}  // namespace hookline
