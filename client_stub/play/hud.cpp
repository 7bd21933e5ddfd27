#include "play/hud.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "output/formats.hpp"
#include "play/widgets.hpp"
#include "sim/modes/rules.hpp"

namespace hookline {
namespace {

// Draws in units of 1/720 of a full view's height, from any corner or edge of the view.
class Hud {
 public:
  Hud(const RaceScene& scene, std::size_t view, const RaceState& state)
      : setup_(scene.setup()),
        state_(state),
        seat_(scene.views[view].car),
        car_(state.cars[seat_]),
        lens_(scene.lens(view)),
        port_(lens_.viewport),
        unit_(lesser(port_.height / 720 * (scene.views.size() > 1 ? 1.35F : 1.0F),
                     port_.width / 900)) {}

  void draw(const HudExtras& extras) {
    if (extras.is_watching) {
      write(at(0.5F, 0, 0, 80), 0.5F, 20, kWhite,
            "Watching " + printable(setup_.options.entrants[seat_].name));
    }
    draw_names();
    draw_standing();
    if (extras.has_meters) draw_meters();
    draw_minimap();
    draw_notice(extras);
    write(at(1, 1, -24, -66), 1, 52, kWhite,
          fmt::format("{:.0f}", length(car_.body.velocity) * 3.6F));
    write(at(1, 1, -24, -26), 1, 17, kWhite,
          extras.round_trip ? fmt::format("ping {:.0f} ms    km/h", *extras.round_trip * 1000)
                            : "km/h");
    list_.AddRect(at(0, 0, 0, 0), at(1, 1, 0, 0), packed(kBlack), 0, 0, 2);
    if (const float glow = greater(extras.light.x, greater(extras.light.y, extras.light.z));
        glow > 0.02F) {
      list_.AddRect(
          at(0, 0, 0, 0), at(1, 1, 0, 0),
          ImColor(extras.light.x / glow, extras.light.y / glow, extras.light.z / glow, glow * 0.6F),
          0, 0, 14 * unit_);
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
    const auto seen = lens_.project(sighting.motion.pose.position + kUp * 1.4F);
    if (seen && seen->z > 9 && seen->z < 90) {
      write({seen->x, seen->y}, 0.5F, 15, kCyan, printable(ghost.name()));
    }
  }

 private:
  ImVec2 at(float across, float down, float x, float y) const {
    return {port_.x + across * port_.width + x * unit_, port_.y + down * port_.height + y * unit_};
  }

  // `align` is 0 for left, 0.5 for centred and 1 for right; y is the text's middle.
  void write(ImVec2 place, float align, float size, Colour colour, const std::string& words) {
    size = greater(size, 13 / greater(unit_, 0.6F));
    ImFont* font = font_for(size * unit_);
    const ImVec2 extent = font->CalcTextSizeA(size * unit_, FLT_MAX, 0, words.c_str());
    const ImVec2 corner{place.x - align * extent.x, place.y - extent.y / 2};
    const float drop = greater(size * unit_ / 18, 1);
    list_.AddText(font, size * unit_, {corner.x + drop, corner.y + drop},
                  packed(kBlack.faded(0.85F)), words.c_str());
    list_.AddText(font, size * unit_, corner, packed(colour), words.c_str());
  }

  void plate(ImVec2 from, ImVec2 to) {
    list_.AddRectFilled(from, to, packed(kBlack.faded(0.6F)), 8 * unit_);
  }

  void meter(float y, const std::string& label, float share, Colour colour) {
    plate(at(0.5F, 1, -120, y - 13), at(0.5F, 1, 120, y + 13));
    if (share > 0.02F) {
      list_.AddRectFilled(at(0.5F, 1, -117, y - 10),
                          at(0.5F, 1, mix(-117, 117, lesser(share, 1)), y + 10),
                          packed(colour.shaded(0.8F)), 6 * unit_);
    }
    write(at(0.5F, 1, 0, y), 0.5F, 17, kWhite, label);
  }

  void draw_standing() {
    constexpr double kSubticksPerSecond = double{kSubticks} * kTickRate;
    const Progress& progress = car_.progress;
    plate(at(0, 0, 14, 14), at(0, 0, 196, 132));
    write(at(0, 0, 26, 48), 0, 58, progress.place == 1 ? kGold : kWhite, ordinal(progress.place));
    write(at(0, 0, 186, 58), 1, 20, kWhite, fmt::format("/{}", setup_.seat_count()));
    const float course = setup_.route().distance_to(setup_.checkpoint(setup_.checkpoint_count - 1));
    write(at(0, 0, 26, 92), 0, 22, kWhite,
          setup_.track().closed
              ? fmt::format("Lap {}/{}", std::min(setup_.laps_done(car_) + 1, setup_.options.laps),
                            setup_.options.laps)
              : fmt::format("{:.0f} m to go",
                            car_.finished() ? 0 : greater(course - progress.distance, 0)));
    write(at(0, 0, 26, 117), 0, 15, mix(seat_colour(seat_), kWhite, 0.4F),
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

  void draw_meters() {
    const CarSetup& own = setup_.cars[seat_];
    const Tuning& tuning = *setup_.tuning;
    float y = 6;
    if (own.has(kAbilities) && own.ability != kNoPower) {
      const bool is_full = car_.powers.charge >= 1;
      const std::string name = capitalised(tuning.powers[own.ability].name);
      meter(y -= 32, is_full ? name + " is ready" : "Drift to charge " + name, car_.powers.charge,
            is_full ? kCyan : kGold);
    }
    if (setup_.rules->name == "delivery") {
      meter(y -= 32, fmt::format("Food {:.1f}", car_.tally.food),
            car_.tally.food / tuning.delivery.food, kGreen);
    }
    if (own.has(kDriftZones)) {
      const auto whole = static_cast<int>(car_.tally.streak);
      meter(y -= 32, fmt::format("Streak ×{}", 1 + whole),
            car_.tally.streak / greater(tuning.drift.streak_limit - 1, 1), rgb(0xFF5FC0));
      write(at(0.5F, 0, 0, 40), 0.5F, 46, kGold, fmt::format("{:.0f}", car_.tally.score));
    }
    if (own.has(kCombat)) {
      const float waited = 1 - static_cast<float>(car_.handling.attack_cooldown) * kTickSeconds /
                                   greater(tuning.combat.cooldown, 0.01F);
      meter(y - 32, waited >= 1 ? "Attack is ready" : "Attack", waited, kCyan);
    }
    if (own.has(kItems)) {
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
    const Lanes middle = (bounds.low + bounds.high) * 0.5F;
    const float scale =
        kSize / greater(bounds.high[0] - bounds.low[0], bounds.high[2] - bounds.low[2]);
    const auto on_map = [&](Vec3 place) {
      return at(0, 1, 100 + (place.x - middle[0]) * scale, -100 + (place.z - middle[2]) * scale);
    };
    plate(at(0, 1, 14, -186), at(0, 1, 186, -14));
    const std::vector<RoutePoint>& road = setup_.track().route;
    for (std::size_t node = 0; node < road.size(); node += 1 + road.size() / 120) {
      list_.PathLineTo(on_map(road[node].position));
    }
    list_.PathStroke(packed(kWhite.faded(0.85F)),
                     setup_.track().closed ? ImDrawFlags_Closed : ImDrawFlags_None, 3 * unit_);
    for (std::size_t car = state_.cars.size(); car-- > 0;) {
      list_.AddCircleFilled(on_map(state_.cars[car].body.position), 3.5F * unit_,
                            packed(car < setup_.seat_count() ? seat_colour(car) : rgb(0x8E1420)),
                            8);
    }
    list_.AddCircleFilled(on_map(car_.body.position), 7.5F * unit_, packed(kWhite), 12);
    list_.AddCircleFilled(on_map(car_.body.position), 5.5F * unit_, packed(seat_colour(seat_)), 12);
  }

  void draw_names() {
    for (std::size_t seat = 0; seat < setup_.seat_count(); ++seat) {
      const Entrant& entrant = setup_.options.entrants[seat];
      const auto seen = lens_.project(state_.cars[seat].body.position + kUp * 1.4F);
      if (seat != seat_ && !entrant.is_bot && seen && seen->z > 5 && seen->z < 60) {
        write({seen->x, seen->y}, 0.5F, 15, kWhite, printable(entrant.name));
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
      shout(70, kGold, "Finished " + ordinal(car_.progress.place));
    } else if (car_.progress.wrong_way_ticks >= ticks_in(setup_.tuning->race.wrong_way_time)) {
      shout(70, kRed, "Wrong way");
    } else if (car_.rope.selected != kNone && car_.rope.attached == kNone) {
      // The best moment to fire is when the anchor is nearly abeam, and so out of the picture.
      const Vec3 anchor = setup_.track().anchors[car_.rope.selected].position;
      const bool is_left = dot(anchor - lens_.eye, lens_.basis.left) > 0;
      if (const auto seen = lens_.project(anchor + kUp * 2.6F)) {
        write({seen->x, seen->y}, 0.5F, 22, kGreen, "Grapple");
      } else {
        write(at(is_left ? 0.2F : 0.8F, 0.35F, 0, 0), 0.5F, 40, kGreen,
              is_left ? "« Grapple" : "Grapple »");
      }
    }
  }

  const Setup& setup_;
  const RaceState& state_;
  std::size_t seat_;
  const Car& car_;
  Lens lens_;
  Viewport port_;
  float unit_;
  ImDrawList& list_ = *ImGui::GetBackgroundDrawList();
};

}  // namespace

void draw_hud(const RaceScene& scene, std::size_t view, const RaceState& state,
              const HudExtras& extras) {
  Hud hud(scene, view, state);
  hud.draw(extras);
  if (const auto& sighting = scene.views[view].ghost) hud.draw_ghost(*scene.ghost, *sighting);
}

}  // namespace hookline
