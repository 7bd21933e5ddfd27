#include "play/screens/results_page.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "output/formats.hpp"
#include "results/results_report.hpp"

namespace hookline {

bool ResultsPage::is_cup_over() const {
  const fb::RoomStateT* room = visit_.client.room();
  return room != nullptr && room->cup_races != 0 && room->cup_races_done == room->cup_races &&
         !room->cup_standings.empty();
}

std::vector<ResultsPage::Placing> ResultsPage::race_placings() const {
  const fb::RoomStateT* room = visit_.client.room();
  std::vector<Placing> placings;
  for (const Result& result : result_.end.outcome.results) {
    const std::optional rating = result_.end.rating_of(result.seat);
    const fb::CupRowT* in_cup =
        room != nullptr ? offer_named(room->cup_standings, result.name) : nullptr;
    std::string score =
        text(result.score ? fmt::format("{:.{}f}", std::clamp(*result.score, -1e9, 1e9),
                                        std::fmod(*result.score, 1) == 0 ? 0 : 1)
                          : "",
             result.stars ? " " + stars_text(*result.stars) : "");
    if (!result.score && result.best_lap_s > 0) score = "Lap " + time_text(result.best_lap_s);
    placings.push_back(
        {result.name,
         ordinal(result.rank != 0 ? result.rank : result.place),
         {result.name + result_remarks(result), capitalised(result_time_text(result)), score,
          text(in_cup != nullptr ? text("Cup ", in_cup->points, "  ") : "",
               rating ? fmt::format("Rating {:.1f} ({:+.1f})", rating->after,
                                    rating->after - rating->before)
                      : "")},
         std::ranges::count(result_.seats, result.seat) != 0});
  }
  return placings;
}

std::vector<ResultsPage::Placing> ResultsPage::cup_placings() const {
  const std::vector in_race = race_placings();
  std::vector<Placing> placings;
  for (const auto& row : visit_.client.room()->cup_standings) {
    const auto raced = std::ranges::find(in_race, row->name, &Placing::name);
    placings.push_back({row->name,
                        ordinal(static_cast<int>(placings.size()) + 1),
                        {row->name, text(row->points, " points")},
                        raced != in_race.end() && raced->is_own});
  }
  return placings;
}

std::string ResultsPage::headline() const {
  const Outcome& outcome = result_.end.outcome;
  if (shows_cup_) {
    const fb::RoomStateT& room = *visit_.client.room();
    return text(room.cup_standings.front()->name, " wins the ", capitalised(room.cup), " cup!");
  }
  if (!outcome.failure.empty()) return "The mode's script failed, so nobody is rated";
  if (!outcome.teams.empty()) return teams_text(outcome);
  if (outcome.results.empty() || !outcome.results.front().finished) return "Nobody finished";
  if (outcome.results.size() == 1) return "Finished!";
  return outcome.results[1].rank == 1 ? "A draw" : outcome.results.front().name + " wins!";
}

std::string ResultsPage::unlock_news() const {
  std::string news;
  for (const auto& stage : visit_.offers().stages) {
    if (stage->unlock_order <= level_ || result_.seats.empty() || visit_.client.room() == nullptr)
      continue;
    if (stage->unlock_order > visit_.level()) return news + visit_.how_to_unlock(*stage);
    news += text("Unlocked: ", stage->title, "! ");
  }
  return news;
}

void ResultsPage::draw_podium(const Canvas& canvas, std::span<const Placing> placings) const {
  constexpr float kFloor = 560;
  constexpr float kWidth = 150;
  constexpr std::array<Colour, 3> kMedals{kGold, rgb(0xC9D1DC), rgb(0xCD8246)};
  const std::vector<Result>& results = result_.end.outcome.results;
  for (std::size_t place = 0; place < std::min(placings.size(), kMedals.size()); ++place) {
    const float x = 50 + kWidth * std::array{1.0F, 0.0F, 2.0F}.at(place);
    const float top = kFloor - 230 + 55 * static_cast<float>(place);
    const std::string& name = placings[place].name;
    canvas.plate(canvas.at(x + 3, top), canvas.at(x + kWidth - 3, kFloor),
                 kMedals.at(place).shaded(0.75F));
    canvas.write(canvas.at(x + kWidth / 2, top + 44), 0.5F, 46, kWhite, placings[place].place);
    canvas.write(canvas.at(x + kWidth / 2, top + 90), 0.5F, 21, kWhite, name, kWidth - 16);
    if (const auto result = std::ranges::find(results, name, &Result::name);
        result != results.end()) {
      const std::size_t seat = result->seat;
      visit_.draw_vehicle(canvas, {x, top - 100, kWidth, 116}, result->vehicle,
                          seat < visit_.paints.size() ? visit_.paints[seat] : kWhite);
    }
  }
  Random random{3};
  const auto seconds = static_cast<float>(visit_.app.now - shown_at_);
  for (std::size_t piece = 0; piece < (shows_cup_ ? 90 : 30); ++piece) {
    const float x = random.between(50, 490) + 8 * std::sin(3 * seconds + random.between(0, 6));
    const float y =
        130 + std::fmod(random.between(0, 420) + seconds * random.between(50, 110), 420.0F);
    canvas.list.AddRectFilled(canvas.at(x, y), canvas.at(x + 6, y + 4),
                              packed(seat_colour(piece % 10)));
  }
}

void ResultsPage::draw_table(const Canvas& canvas, std::span<const Placing> placings) {
  constexpr std::size_t kBestShown = 12;
  constexpr std::array<float, 5> kColumns{585, 800, 925, 1060, 1250};
  float y = 120;
  for (std::size_t index = 0; index < placings.size(); ++index) {
    const Placing& placing = placings[index];
    if (index >= kBestShown && !placing.is_own) continue;
    const Colour colour = placing.is_own ? kGold : kWhite;
    canvas.write(canvas.at(575, y += 27), 1, 19, colour, placing.place);
    for (std::size_t cell = 0; cell < placing.cells.size(); ++cell) {
      canvas.write(canvas.at(kColumns.at(cell), y), 0, 19, colour, placing.cells[cell],
                   kColumns.at(cell + 1) - kColumns.at(cell) - 10);
    }
  }
}

bool ResultsPage::frame() {
  constexpr double kSettling = 1;  // seconds in which a racer's last presses choose nothing
  if (shows_cup_ && !is_cup_over()) return false;
  const Canvas canvas = visit_.app.page();
  canvas.plate(canvas.at(24, 30), canvas.at(1256, 690), kPanel);
  canvas.write(canvas.at(640, 78), 0.5F, 44, kGold, headline(), 1180);
  const std::vector placings = shows_cup_ ? cup_placings() : race_placings();
  draw_podium(canvas, placings);
  draw_table(canvas, placings);
  const std::string& failure = result_.end.outcome.failure;
  canvas.write(canvas.at(640, 592), 0.5F, 22, failure.empty() ? kGreen : kRed,
               failure.empty() ? unlock_news() : failure, 1180);
  const Presses presses = visit_.app.now - shown_at_ < kSettling ? Presses{} : visit_.app.presses();
  Menu menu(canvas, cursor_, presses);
  menu.place(440, 626, 400, 48);
  if (!menu.main_button(visit_.app.controls.in_own_keys(0, "Continue {accept}")) &&
      !presses.goes_back)
    return true;
  shown_at_ = visit_.app.now;
  return shows_cup_ = !shows_cup_ && is_cup_over();
}

}  // namespace hookline
