// A mode that a script decides. This turns a tick into calls of its handlers.

#include <algorithm>
#include <bit>

#include "sim/modes/rules.hpp"
#include "sim/script/runtime.hpp"

namespace hookline {
namespace {

template <class Visit>
void each_bit(std::uint64_t bits, Visit visit) {
  for (; bits != 0; bits &= bits - 1) visit(static_cast<std::size_t>(std::countr_zero(bits)));
}

class ScriptedMode final : public Mode {
 public:
  explicit ScriptedMode(const Setup& setup) : script_(*setup.mode) {}

  void start(const Tick& tick) override {
    script_.begin(tick);
    script_.call(script_.handler(Handler::kStart));
  }

  void update(const Tick& tick) override {
    script_.begin(tick);
    std::erase_if(tick.state.mode.notices,
                  [&](const Notice& notice) { return tick.now() - notice.tick >= kNoticeTicks; });
    handled_events_ = 0;
    find_touches(tick);
    report_events(tick);
    report_touches();
    report_zones(tick);
    run_timers(tick);
    if (tick.now() >= tick.setup.go_tick) run_regulars(tick);
    report_events(tick);
  }

  void end(const Tick& tick) override {
    report_events(tick);
    script_.call(script_.handler(Handler::kEnding));
  }

 private:
  // Handlers may cause more events, which come in their turn.
  void report_events(const Tick& tick) {
    for (; handled_events_ < tick.events.size(); ++handled_events_) {
      const Event event = tick.events[handled_events_];
      const int handler = script_.handler(event.kind);
      if (handler == 0) continue;
      if (event.car == kNoCar) {
        script_.call(handler);
      } else if (!tick.state.cars[event.car].finished() || event.kind == EventKind::kFinish ||
                 event.kind == EventKind::kOut) {
        report(tick, event, handler);
      }
    }
  }

  void report(const Tick& tick, const Event& event, int handler) {
    const Value car = handle(Value::kCar, event.car);
    const auto rival = [&](std::size_t index) {
      return index < tick.setup.seat_count() ? handle(Value::kCar, index) : kNilValue;
    };
    const auto cause = [&] { return rival(tick.events[handled_events_ + 1].subject); };
    const auto power = [&] { return std::string_view(tick.tuning.powers[event.subject].name); };
    switch (event.kind) {
      case EventKind::kLap: return script_.call(handler, car, number_value(event.subject));
      case EventKind::kCrash:
        return script_.call(handler, car, rival(event.subject),
                            number_value(event.strength * kHardestHit),
                            event.subject == kNoCar ? kNilValue : cause());
      case EventKind::kRespawn: return script_.call(event.subject == kByTheMode ? 0 : handler, car);
      case EventKind::kPowerHit: return script_.call(handler, car, cause(), power());
      case EventKind::kPowerUsed: return script_.call(handler, car, power());
      case EventKind::kKnockback:
      case EventKind::kShielded: return script_.call(handler, car, rival(event.subject));
      default: return script_.call(handler, car);
    }
  }

  // Before any handler, as those may add and remove entities.
  void find_touches(const Tick& tick) {
    happenings_.clear();
    if (script_.handler(Handler::kTouch) == 0) return;
    for (std::size_t index = 0; index < tick.state.entities.size(); ++index) {
      Entity& entity = tick.state.entities[index];
      const EntityKind& kind = tick.setup.entity_types[entity.kind].kind;
      std::uint64_t touching = 0;
      for (const Actor& actor : tick.seats) {
        const Car& car = *actor.car;
        const bool touches = kind.mass > 0 ? (actor.impacts.bodies >> index & 1U) != 0
                                           : length2(car.body.position - entity.body.position) <
                                                     square(kind.reach) &&
                                                 car.progress.ghost_ticks == 0 && !car.finished();
        if (touches && entity.carrier != actor.index) touching |= std::uint64_t{1} << actor.index;
      }
      each_bit(touching & ~entity.touching, [&](std::size_t seat) {
        happenings_.push_back(
            {Handler::kTouch, handle(Value::kCar, seat), handle(Value::kEntity, entity.id)});
      });
      entity.touching = touching;
    }
  }

  void report_touches() {
    for (const auto& [handler, first, second] : happenings_) {
      if (script_.exists(first) && script_.exists(second)) {
        script_.call(script_.handler(handler), first, second);
      }
    }
    happenings_.clear();
  }

  void report_zones(const Tick& tick) {
    if (script_.handler(Handler::kEnter) == 0 && script_.handler(Handler::kLeave) == 0) return;
    const std::vector<Zone>& zones = tick.setup.track().zones;
    const auto watch = [&](Value thing, Vec3 position, std::uint64_t& inside) {
      std::uint64_t now = 0;
      for (std::size_t zone = 0; zone < zones.size(); ++zone) {
        if (zones[zone].region.contains(position)) now |= std::uint64_t{1} << zone;
      }
      const auto note = [&](Handler handler, std::uint64_t changes) {
        each_bit(changes, [&](std::size_t zone) {
          happenings_.push_back({handler, thing, handle(Value::kZone, zone)});
        });
      };
      note(Handler::kLeave, inside & ~now);
      note(Handler::kEnter, now & ~inside);
      inside = now;
    };
    for (const Actor& actor : tick.seats) {
      if (actor.car->finished()) continue;
      watch(handle(Value::kCar, actor.index), actor.car->body.position,
            tick.state.mode.zones[actor.index]);
    }
    for (Entity& entity : tick.state.entities) {
      watch(handle(Value::kEntity, entity.id), entity.body.position, entity.zones);
    }
    report_touches();
  }

  // A handler sets a timer for a later tick, so this ends.
  void run_timers(const Tick& tick) {
    std::vector<Timer>& timers = tick.state.mode.timers;
    const auto is_due = [&](const Timer& timer) { return timer.tick <= tick.now(); };
    for (auto due = std::ranges::find_if(timers, is_due); due != timers.end();
         due = std::ranges::find_if(timers, is_due)) {
      const Timer timer = *due;
      timers.erase(due);
      if (script_.exists(timer.subject)) script_.call(script_.timer(timer.name), timer.subject);
    }
  }

  void run_regulars(const Tick& tick) {
    constexpr std::uint32_t kTicksBetweenThoughts = kTickRate / 4;
    const std::uint32_t raced = tick.now() - tick.setup.go_tick;
    script_.call(script_.handler(Handler::kTick));
    for (const auto [period, handler] : script_.regulars()) {
      if (raced != 0 && raced % period == 0) script_.call(handler);
    }
    const int think = script_.handler(Handler::kThink);
    for (std::size_t seat = raced % kTicksBetweenThoughts; think != 0 && seat < tick.seats.size();
         seat += kTicksBetweenThoughts) {
      if (!tick.state.cars[seat].finished()) script_.call(think, handle(Value::kCar, seat));
    }
  }

  struct Happening {
    Handler handler;
    Value first;
    Value second;
  };

  ScriptRuntime script_;
  std::size_t handled_events_ = 0;
  std::vector<Happening> happenings_;
};

}  // namespace

ModeRules script_rules() {
  return {
      "script",
      [](const Tuning& /*tuning*/, const ModeSpec& mode) { return ScriptRuntime(mode).outline(); },
      make_mode<ScriptedMode>};
}

}  // namespace hookline
