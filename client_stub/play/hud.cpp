#include "play/hud.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "output/formats.hpp"
#include "play/mode_hud.hpp"

namespace hookline {
namespace {

class Hud : HudPainter {
 public:
  Hud(const RaceScene& scene, std::size_t view, const RaceState& state)
      : HudPainter(scene.lens(view), scene.views.size()),
        scene_(scene),
        setup_(scene.setup()),
        state_(state),
        seat_(scene.views[view].car),
        car_(state.cars[seat_]),
        mode_(*this, setup_, state, seat_) {}

  void draw(const HudExtras& extras) {
    if (extras.is_watching) {
      write(at(0, 0, 20, 150), 0, 20, kWhite,
            "Watching " + printable(setup_.options.entrants[seat_].name));
    }
    draw_names();
    draw_standing();
    const float above_counters = mode_.draw_counters(6, !extras.is_watching);
    if (extras.has_meters) draw_meters(above_counters);
    mode_.draw_scoreboard(setup_.has(kItems) ? 66 : 14);
    mode_.draw_messages();
    mode_.draw_pointers();
    draw_minimap();
    draw_notice(extras);
    write(at(1, 1, -24, -66), 1, 52, kWhite,
          fmt::format("{:.0f}", length(car_.body.velocity) * 3.6F));
    write(at(1, 1, -24, -26), 1, 17, kWhite,
          extras.round_trip ? fmt::format("ping {:.0f} ms    km/h", *extras.round_trip * 1000)
                            : "km/h");
    list.AddRect(at(0, 0, 0, 0), at(1, 1, 0, 0), packed(kBlack), 0, 0, 2);
    if (const float glow = greater(extras.light.x, greater(extras.light.y, extras.light.z));
        glow > 0.02F) {
      list.AddRect(
          at(0, 0, 0, 0), at(1, 1, 0, 0),
          ImColor(extras.light.x / glow, extras.light.y / glow, extras.light.z / glow, glow * 0.6F),
          0, 0, 14 * unit);
    }
  }

  void draw_ghost(const Ghost& ghost, const Ghost::Sighting& sighting) {
    const float top = setup_.options.laps > 1 ? 110 : 66;
    plate(at(1, 0, -190, top), at(1, 0, -14, top + 62));
    write(at(1, 0, -178, top + 16), 0, 17, kCyan, "Ghost " + time_text(sighting.lap_seconds));
    const bool has_begun = state_.clock.tick > setup_.go_tick + kTickRate;
    write(at(1, 0, -178, top + 42), 0, 26,
          !has_begun ? kWhite : (sighting.lead > 0 ? kRed : kGreen),
          has_begun ? fmt::format("{:+.2f}", sighting.lead) : "-");
    const auto seen = lens.project(sighting.motion.pose.position + kUp * 1.4F);
    if (seen && seen->z > 9 && seen->z < 90) {
      write({seen->x, seen->y}, 0.5F, 15, kCyan, printable(ghost.name()));
    }
  }

 private:
  std::string progress_text() const {
    const int lap = setup_.laps_done(car_) + 1;
    if (setup_.track().is_arena()) return capitalised(printable(setup_.mode->name));
    if (!setup_.outline.has_finish()) return text("Lap ", lap);
    if (setup_.track().closed)
      return text("Lap ", std::min(lap, setup_.options.laps), "/", setup_.options.laps);
    return fmt::format(
        "{:.0f} m to go",
        car_.finished() ? 0 : greater(setup_.finish_distance() - car_.progress.distance, 0));
  }

  void draw_standing() {
    constexpr double kSubticksPerSecond = double{kSubticks} * kTickRate;
    const Progress& progress = car_.progress;
    plate(at(0, 0, 14, 14), at(0, 0, 196, 132));
    write(at(0, 0, 26, 48), 0, 58, progress.place == 1 ? kGold : kWhite, ordinal(progress.place));
    write(at(0, 0, 186, 58), 1, 20, kWhite, fmt::format("/{}", setup_.seat_count()));
    write(at(0, 0, 26, 92), 0, 22, kWhite, progress_text());
    write(at(0, 0, 26, 117), 0, 15, mix(car_colour(setup_, car_, seat_), kWhite, 0.4F),
          printable(setup_.options.entrants[seat_].name));

    const double raced =
        car_.finished()
            ? progress.finish_time
            : (std::max(state_.clock.tick, setup_.go_tick) - setup_.go_tick) * double{kSubticks};
    const bool has_laps = setup_.options.laps > 1;
    plate(at(1, 0, -190, 14), at(1, 0, -14, has_laps ? 104 : 60));
    write(at(1, 0, -178, 37), 0, 32, kWhite, time_text(raced / kSubticksPerSecond));
    if (!has_laps) return;
    write(at(1, 0, -178, 68), 0, 17, kWhite,
          "Lap  " + time_text(std::max(raced - progress.lap_started, 0.0) / kSubticksPerSecond));
    write(at(1, 0, -178, 89), 0, 17, kWhite,
          "Best " +
              (progress.best_lap == 0 ? "-" : time_text(progress.best_lap / kSubticksPerSecond)));
  }

  void draw_meters(float y) {
    const CarSetup& own = setup_.cars[seat_];
    const Tuning& tuning = *setup_.tuning;
    if (own.has(kAbilities) && own.ability != kNoPower) {
      const bool is_full = car_.powers.charge >= 1;
      const std::string name = capitalised(tuning.powers[own.ability].name);
      meter(y -= 32, is_full ? name + " is ready" : "Drift to charge " + name, car_.powers.charge,
            is_full ? kCyan : kGold);
    }
    if (own.has(kCombat)) {
      const float waited = 1 - static_cast<float>(car_.handling.attack_cooldown) * kTickSeconds /
                                   greater(tuning.combat.cooldown, 0.01F);
      meter(y - 32, waited >= 1 ? "Attack is ready" : "Attack", waited, kCyan);
    }
    if (own.has(kItems) || car_.powers.item != kNoPower) {
      const PowerSpec* item =
          car_.powers.item == kNoPower ? nullptr : &tuning.powers[car_.powers.item];
      plate(at(0.5F, 0, -95, 14), at(0.5F, 0, 95, 60));
      write(at(0.5F, 0, 0, 37), 0.5F, item != nullptr ? 28 : 17,
            item != nullptr ? power_colour(*item) : kWhite.shaded(0.8F),
            item != nullptr ? capitalised(item->name) : "No item");
    }
  }

  void draw_minimap() {
    constexpr float kSize = 150;
    const Route& route = setup_.route();
    Bounds bounds = Bounds::between(route[0].position, route[0].position);
    for (std::size_t node = 0; node < route.size(); ++node) {
      bounds = bounds.with(route[node].position);
    }
    for (const auto& [from, to] : scene_.walls()) bounds = bounds.with(from).with(to);
    const Lanes middle = (bounds.low + bounds.high) * 0.5F;
    const float scale =
        kSize / greater(greater(bounds.high[0] - bounds.low[0], bounds.high[2] - bounds.low[2]), 1);
    const auto on_map = [&](Vec3 place) {
      return at(0, 1, 100 + (place.x - middle[0]) * scale, -100 + (place.z - middle[2]) * scale);
    };
    plate(at(0, 1, 14, -186), at(0, 1, 186, -14));
    const std::vector<RoutePoint>& road = setup_.track().route;
    for (std::size_t node = 0; node < road.size(); node += 1 + road.size() / 120) {
      list.PathLineTo(on_map(road[node].position));
    }
    list.PathStroke(packed(kWhite.faded(0.85F)),
                    setup_.track().closed ? ImDrawFlags_Closed : ImDrawFlags_None, 3 * unit);
    for (const auto& [from, to] : scene_.walls())
      list.AddLine(on_map(from), on_map(to), packed(kWhite.faded(0.7F)), unit);
    for (const Entity& entity : state_.entities) {
      if (entity.kind >= setup_.outline.entities.size()) continue;
      list.AddNgonFilled(on_map(entity.body.position), 7 * unit,
                         packed(entity_colour(setup_, entity)), 4);
    }
    for (std::size_t car = state_.cars.size(); car-- > 0;) {
      if (state_.cars[car].is_out()) continue;
      list.AddCircleFilled(on_map(state_.cars[car].body.position), 3.5F * unit,
                           packed(car_colour(setup_, state_.cars[car], car)), 8);
    }
    list.AddCircleFilled(on_map(car_.body.position), 7.5F * unit, packed(kWhite), 12);
    list.AddCircleFilled(on_map(car_.body.position), 5.5F * unit,
                         packed(car_colour(setup_, car_, seat_)), 12);
  }

  void draw_names() {
    for (std::size_t seat = 0; seat < setup_.seat_count(); ++seat) {
      const Entrant& entrant = setup_.options.entrants[seat];
      const auto seen = lens.project(state_.cars[seat].body.position + kUp * 1.4F);
      if (seat != seat_ && !state_.cars[seat].is_out() && seen && seen->z > 5 && seen->z < 60) {
        write({seen->x, seen->y}, 0.5F, 15, kWhite,
              (entrant.is_bot ? "" : printable(entrant.name)) + mode_.badge_of(seat));
      }
    }
  }

  void draw_notice(const HudExtras& extras) {
    const auto shout = [&](float size, Colour colour, const std::string& words) {
      write(at(0.5F, 0.3F, 0, 0), 0.5F, size, colour, words);
    };
    const std::uint32_t tick = state_.clock.tick;
    if (extras.is_waiting) {
      shout(50, kGold, "Waiting for the others");
    } else if (extras.resumes_in > 0) {
      shout(130, kGold, text(static_cast<int>(extras.resumes_in) + 1));
    } else if (tick < setup_.go_tick) {
      shout(130, kGold, text((setup_.go_tick - tick - 1) / kTickRate + 1));
    } else if (tick < setup_.go_tick + kTickRate) {
      shout(130, kGreen, "GO!");
    } else if (car_.finished()) {
      shout(70, kGold, (car_.is_out() ? "Out in " : "Finished ") + ordinal(car_.progress.place));
    } else if (car_.progress.wrong_way_ticks >= ticks_in(setup_.tuning->race.wrong_way_time)) {
      shout(70, kRed, "Wrong way");
    } else if (car_.rope.selected != kNone && car_.rope.attached == kNone) {
      // The best moment to fire is when the anchor is nearly abeam, and so out of the picture.
      const Vec3 anchor = setup_.track().anchors[car_.rope.selected].position;
      const bool is_left = dot(anchor - lens.eye, lens.basis.left) > 0;
      if (const auto seen = lens.project(anchor + kUp * 2.6F)) {
        write({seen->x, seen->y}, 0.5F, 22, kGreen, "Grapple");
      } else {
        write(at(is_left ? 0.2F : 0.8F, 0.35F, 0, 0), 0.5F, 40, kGreen,
              is_left ? "« Grapple" : "Grapple »");
      }
    }
  }

  const RaceScene& scene_;
  const Setup& setup_;
  const RaceState& state_;
  std::size_t seat_;
  const Car& car_;
  ModeHud mode_;
};

}  // namespace

void draw_hud(const RaceScene& scene, std::size_t view, const RaceState& state,
              const HudExtras& extras) {
  Hud hud(scene, view, state);
  hud.draw(extras);
  if (const auto& sighting = scene.views[view].ghost) hud.draw_ghost(*scene.ghost, *sighting);
}

}  // namespace hookline
