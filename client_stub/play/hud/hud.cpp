#include "play/hud/hud.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "output/formats.hpp"
#include "play/hud/advice.hpp"
#include "play/hud/rivals.hpp"

namespace hookline {
namespace {

class Hud : Canvas {
 public:
  Hud(Overlay& shared, const RaceScene& scene, std::size_t view, const RaceState& state)
      : Canvas(Canvas::view(shared, scene.lens(view).viewport, scene.views.size())),
        lens(scene.lens(view)),
        scene_(scene),
        setup_(scene.setup()),
        state_(state),
        seat_(scene.views[view].car),
        car_(state.cars[seat_]),
        mode_(*this, setup_, state, seat_) {}

  void draw(const HudExtras& extras) {
    draw_name_tags(*this, lens, scene_, state_, seat_, mode_);
    draw_standing(extras.is_watching);
    draw_standings(*this, scene_, state_, seat_, 138, extras.gaps);
    float above_meters = mode_.draw_counters(6, !extras.is_watching);
    if (extras.has_meters) above_meters = draw_meters(above_meters, extras);
    mode_.draw_scoreboard(setup_.has(kItems) || car_.powers.item != kNoPower ? 66 : 14);
    mode_.draw_messages();
    mode_.draw_pointers(lens);
    draw_minimap(*this, scene_, state_, seat_);
    draw_notice(extras);
    draw_news(*this, extras);
    draw_hint(*this, above_meters - 22, extras);
    if (extras.in_own_keys && state_.clock.tick < setup_.go_tick)
      draw_briefing(*this, setup_, seat_, extras);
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

  void draw_standing(bool is_watching) {
    constexpr double kSubticksPerSecond = double{kSubticks} * kTickRate;
    const Progress& progress = car_.progress;
    const int place = place_of(state_, seat_);
    plate(at(0, 0, 14, 14), at(0, 0, 226, 132));
    write(at(0, 0, 26, 48), 0, 58, place == 1 ? kGold : kWhite, ordinal(place));
    write(at(0, 0, 216, 58), 1, 20, kWhite, fmt::format("/{}", setup_.seat_count()));
    write(at(0, 0, 26, 92), 0, 22, kWhite, progress_text(), 190);
    write(at(0, 0, 26, 117), 0, 15, mix(scene_.colour_of(state_, seat_), kWhite, 0.4F),
          (is_watching ? "Watching " : "") + setup_.options.entrants[seat_].name, 190);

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

  // Upward from `y`. Returns where they end.
  float draw_meters(float y, const HudExtras& extras) {
    const auto key = [&](const char* control) {
      return extras.in_own_keys ? extras.in_own_keys(control) : "";
    };
    const CarSetup& own = setup_.cars[seat_];
    const Tuning& tuning = *setup_.tuning;
    if (own.has(kAbilities) && own.ability != kNoPower) {
      const bool is_full = car_.powers.charge >= 1;
      const std::string name = capitalised(tuning.powers[own.ability].name);
      meter(y -= 32, is_full ? name + " is ready" + key(" {ability}") : "Drift to charge " + name,
            car_.powers.charge, is_full ? kCyan : kGold);
    }
    if (own.has(kCombat)) {
      const float waited = 1 - static_cast<float>(car_.handling.attack_cooldown) * kTickSeconds /
                                   greater(tuning.combat.cooldown, 0.01F);
      meter(y -= 32, waited >= 1 ? "Attack is ready" + key(" {attack}") : "Attack", waited, kCyan);
    }
    draw_item(*this, car_.powers.item == kNoPower ? nullptr : &tuning.powers[car_.powers.item],
              extras);
    return y;
  }

  void draw_notice(const HudExtras& extras) {
    const auto shout = [&](float size, Colour colour, const std::string& words) {
      write(at(0.5F, 0.3F, 0, 0), 0.5F, size, colour, words);
    };
    const std::uint32_t tick = state_.clock.tick;
    if (extras.is_waiting) {
      shout(40, kGold, "Waiting for the start");
    } else if (extras.resumes_in > 0) {
      shout(130, kGold, text(static_cast<int>(extras.resumes_in) + 1));
    } else if (tick < setup_.go_tick) {
      shout(130, kGold, text((setup_.go_tick - tick - 1) / kTickRate + 1));
    } else if (tick < setup_.go_tick + kTickRate) {
      shout(130, kGreen, "GO!");
    } else if (car_.finished()) {
      shout(70, kGold,
            (car_.is_out() ? "Out in " : "Finished ") + ordinal(place_of(state_, seat_)));
    } else if (car_.progress.wrong_way_ticks >= ticks_in(setup_.tuning->race.wrong_way_time)) {
      shout(70, kRed, "Wrong way");
    } else if (car_.rope.selected != kNone && car_.rope.attached == kNone) {
      // The best moment to fire is when the anchor is nearly abeam, and so out of the picture.
      const Vec3 anchor = setup_.track().anchors[car_.rope.selected].position;
      const bool is_left = dot(anchor - lens.eye, lens.basis.left) > 0;
      const std::optional seen = lens.project(anchor + kUp * 2.6F);
      if (seen && seen->x > at(280, 0).x) {  // and not behind the standings
        write({seen->x, seen->y}, 0.5F, 22, kGreen, "Grapple");
      } else {
        write(at(is_left ? 0.2F : 0.8F, 0.52F, 0, 0), 0.5F, 40, kGreen,
              is_left ? "« Grapple" : "Grapple »");
      }
    }
  }

  const Lens lens;
  const RaceScene& scene_;
  const Setup& setup_;
  const RaceState& state_;
  std::size_t seat_;
  const Car& car_;
  ModeHud mode_;
};

}  // namespace

void draw_hud(Overlay& overlay, const RaceScene& scene, std::size_t view, const RaceState& state,
              const HudExtras& extras) {
  Hud hud(overlay, scene, view, state);
  hud.draw(extras);
  if (const auto& sighting = scene.views[view].ghost) hud.draw_ghost(*scene.ghost, *sighting);
}

}  // namespace hookline
