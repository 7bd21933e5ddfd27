// The moment for a swing or a jump is the one at which a bot would press the button, for a car that
// is as far ahead as a person takes to react.

#include "client/coach.hpp"

#include "sim/ai/driver.hpp"
#include "sim/mechanics/mechanics.hpp"
#include "sim/vehicles/model.hpp"

namespace hookline {
namespace {

constexpr float kReaction = 0.2F;

class Situation {
 public:
  Situation(const Setup& setup, const RaceState& state, std::uint8_t seat)
      : setup_(setup),
        state_(state),
        seat_(seat),
        car_(state.cars[seat]),
        own_(setup.cars[seat]),
        model_(own_.vehicle->model.name),
        speed_(length(car_.body.velocity)),
        soon_(car_) {
    Body& body = soon_.body;
    body.position += body.velocity * kReaction;
    if (car_.rope.attached != kNone) {
      const Vec3 inward = unit(setup.track().anchors[car_.rope.attached].position - body.position);
      body.velocity = unit(across(body.velocity, inward)) * speed_;
    }
    setup.route().follow(soon_.progress.spot, body.position);
  }

  std::optional<Hint> hint_for(Lesson::Kind lesson) const {
    const auto say = [&](bool is_needed, std::string words) {
      return is_needed ? std::optional(Hint{lesson, std::move(words)}) : std::nullopt;
    };
    const std::vector<PowerSpec>& powers = setup_.tuning->powers;
    switch (lesson) {
      case Lesson::kGrapple: return own_.has(kGrapple) ? grapple() : std::nullopt;
      case Lesson::kJump: return own_.has(kJumping) ? jump() : std::nullopt;
      case Lesson::kHandbrake:
        return say(model_ == "drifter" && speed_ > 8 &&
                       magnitude(dot(unit(car_.body.velocity),
                                     basis_of(car_.body.orientation).left)) > 0.45F,
                   "This car slides by itself. Hold {drift} for grip");
      case Lesson::kAccelerate:
        return say(model_ != "courier" && speed_ < 12, "Hold {accelerate} to drive");
      case Lesson::kSteer:
        return say(true, model_ == "courier"
                             ? "It drives by itself, and has no brakes. Steer with {steer}"
                             : "Steer with {steer}");
      case Lesson::kItem:
        return car_.powers.item == kNoPower
                   ? std::nullopt
                   : say(true, text("Press {item} to use your ", powers[car_.powers.item].name));
      case Lesson::kAbility:
        return own_.ability == kNoPower
                   ? std::nullopt
                   : say(own_.has(kAbilities) && car_.powers.charge >= 1,
                         text("Press {ability} for your ", powers[own_.ability].name));
      case Lesson::kAttack:
        return say(own_.has(kCombat) && has_rival_near(), "Press {attack} to knock them away");
      case Lesson::kSprint:
        return say(own_.has(kSprinting) && turn_ahead() < 0.2F, "Hold {sprint} to sprint");
      case Lesson::kDrift:
        return say(model_ == "kart" && own_.has(kAbilities) && speed_ > 15 && turn_ahead() > 0.4F,
                   "Hold {drift} through bends to drift, which charges your ability");
      case Lesson::kRespawn: break;
    }
    return std::nullopt;
  }

 private:
  bool would_press(Input::Button button, bool takes_risks) const {
    return (stunt_buttons(setup_, state_, seat_, soon_, takes_risks) & button) != 0;
  }

  std::optional<Hint> grapple() const {
    const bool is_tied = car_.rope.attached != kNone;
    const std::uint16_t swing = setup_.course->guide[soon_.progress.spot.node].swing;
    if (setup_.track().is_arena()) {
      if (is_tied)
        return Hint{Lesson::kGrapple, "Let go of {grapple} when you point where you want to go"};
      if (car_.rope.selected == kNone || speed_ < 15) return std::nullopt;
      return Hint{Lesson::kGrapple,
                  "To turn sharply, hold {grapple} as the green anchor comes beside you"};
    }
    if (would_press(Input::kGrapple, true)) {
      return Hint{Lesson::kGrapple, is_tied ? "Keep holding {grapple}" : "Hold {grapple} now!",
                  !is_tied};
    }
    if (is_tied) return Hint{Lesson::kGrapple, "Let go of {grapple} now!", true};
    if (swing == kNone) return std::nullopt;
    const Swing& ahead = setup_.course->guide.swing(swing);
    if (dot(setup_.track().anchors[ahead.anchor].position - car_.body.position,
            car_.body.velocity) < 0)
      return std::nullopt;
    return Hint{Lesson::kGrapple,
                ahead.spans_gap ? "A gap is coming. Get ready to swing over it with {grapple}"
                                : "Drive straight on, and get ready to swing round with {grapple}"};
  }

  std::optional<Hint> jump() const {
    constexpr int kNodesAhead = 14;
    if (would_press(Input::kJump, false) ||
        (stunt_buttons(setup_, state_, seat_, car_, false) & Input::kJump) != 0) {
      return Hint{Lesson::kJump, "Press {jump} now!", true};
    }
    std::uint16_t node = car_.progress.spot.node;
    for (int step = 0; step < kNodesAhead; ++step, node = setup_.route()[node].next) {
      if (setup_.course->guide[node].is_lip)
        return Hint{Lesson::kJump, "A gap is coming. Get ready to jump with {jump}"};
    }
    return std::nullopt;
  }

  // From 0 for a straight road to 1 for a right angle.
  float turn_ahead() const {
    constexpr int kNodesAhead = 10;
    const RouteNode* node = &setup_.route()[car_.progress.spot.node];
    const Vec3 heading = node->heading;
    for (int step = 0; step < kNodesAhead; ++step) node = &setup_.route()[node->next];
    return magnitude(cross(heading, node->heading).y);
  }

  bool has_rival_near() const {
    const std::uint8_t rival = nearest_rival(setup_, state_, seat_);
    return rival != kNoCar && car_.handling.attack_cooldown == 0 &&
           length(state_.cars[rival].body.position - car_.body.position) <
               setup_.tuning->combat.range;
  }

  const Setup& setup_;
  const RaceState& state_;
  std::uint8_t seat_;
  const Car& car_;
  const CarSetup& own_;
  std::string_view model_;
  float speed_;
  Car soon_;
};

}  // namespace

// Something is practised each time that it has been kept up for long enough.
void Coach::watch(const Setup& setup, const Car& car, std::uint8_t seat, std::uint32_t ticks) {
  const CarSetup& own = setup.cars[seat];
  const float speed = length(car.body.velocity);
  const auto count = [&](Lesson::Kind lesson, bool is_doing, std::uint32_t enough = 1) {
    std::uint32_t& doing = ticks_doing_.at(lesson);
    if (is_doing && doing < enough && doing + ticks >= enough && !has_learnt(lesson))
      ++practised.at(lesson);
    doing = is_doing ? doing + ticks : 0;
  };
  const bool is_drifter = own.vehicle->model.name == "drifter";
  count(Lesson::kGrapple, car.rope.attached != kNone, kTickRate / 2);
  count(Lesson::kJump, own.has(kJumping) && car.input.holds(Input::kJump));
  count(Lesson::kHandbrake, is_drifter && car.input.holds(Input::kDrift), kTickRate / 3);
  count(Lesson::kAccelerate, car.input.throttle > 0, kTickRate);
  count(Lesson::kSteer, std::abs(car.input.steer) > 30, 3);
  count(Lesson::kItem, last_powers_.item != kNoPower && car.powers.item == kNoPower);
  count(Lesson::kAbility, last_powers_.charge >= 1 && car.powers.charge < 1);
  count(Lesson::kAttack, car.handling.attack_cooldown != 0);
  count(Lesson::kSprint, own.has(kSprinting) && car.input.holds(Input::kSprint), kTickRate);
  count(Lesson::kDrift, !is_drifter && car.handling.drift > 0.5F, kTickRate / 2);
  last_powers_ = car.powers;
  const bool is_trying = car.input.throttle != 0 || own.vehicle->model.name == "courier";
  ticks_stuck_ =
      speed < 2.5F && is_trying && car.progress.hold_ticks == 0 ? ticks_stuck_ + ticks : 0;
}

std::optional<Hint> Coach::advise(const Setup& setup, const RaceState& state, std::uint8_t seat) {
  constexpr std::uint32_t kMostTicksAtOnce = 10;
  const Car& car = state.cars[seat];
  const std::uint32_t tick = state.clock.tick;
  const std::uint32_t before = std::exchange(last_tick_, tick);
  if (tick < setup.go_tick || car.finished()) {
    ticks_stuck_ = 0;
    last_powers_ = {};
    return std::nullopt;
  }
  if (tick > before) watch(setup, car, seat, std::min(tick - before, kMostTicksAtOnce));
  if (ticks_stuck_ > 2 * kTickRate || car.progress.wrong_way_ticks > 3 * kTickRate) {
    return Hint{Lesson::kRespawn, "Stuck? Press {respawn} to be put back", true};
  }
  const Situation situation(setup, state, seat);
  for (std::size_t index = 0; index < kLessons.size(); ++index) {
    const auto lesson = static_cast<Lesson::Kind>(index);
    if (has_learnt(lesson)) continue;
    if (std::optional hint = situation.hint_for(lesson)) return hint;
  }
  return std::nullopt;
}

std::vector<std::string> briefing(const Setup& setup, std::size_t seat) {
  const CarSetup& own = setup.cars[seat];
  const std::string_view model = own.vehicle->model.name;
  const bool has_anchors = own.has(kGrapple) && !setup.track().anchors.empty();
  std::vector<std::string> controls;
  for (const auto& [is_used, words] : std::initializer_list<std::pair<bool, const char*>>{
           {model != "courier", "{accelerate}: drive"},
           {model != "courier" && model != "rocket", "{brake}: brake"},
           {true, "{steer}: steer"},
           {model == "kart", "{drift}: drift"},
           {model == "drifter", "{drift}: grip"},
           {has_anchors, "hold {grapple}: swing"},
           {own.has(kJumping), "{jump}: jump"},
           {own.has(kSprinting), "{sprint}: sprint"},
           {own.has(kCombat), "{attack}: attack"},
           {own.has(kItems), "{item}: item"},
           {own.has(kAbilities), "{ability}: ability"}}) {
    if (is_used) controls.emplace_back(words);
  }
  return controls;
}

}  // namespace hookline
