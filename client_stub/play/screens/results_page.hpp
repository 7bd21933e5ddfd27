#ifndef HOOKLINE_PLAY_SCREENS_RESULTS_PAGE_HPP
#define HOOKLINE_PLAY_SCREENS_RESULTS_PAGE_HPP

#include "play/screens/visit.hpp"

namespace hookline {

// A race's podium and results, what it has unlocked, and after a cup's last race the cup's podium.
class ResultsPage {
 public:
  // `level` is that of the players' unlocks before the race.
  ResultsPage(Visit& visit, RaceResult result, int level)
      : visit_(visit), result_(std::move(result)), level_(level), shown_at_(visit.app.now) {}

  const RaceResult& result() const { return result_; }
  // Returns false once the players have gone on.
  bool frame();

 private:
  struct Placing {
    std::string name;
    std::string place;
    std::vector<std::string> cells;
    bool is_own = false;
  };

  bool is_cup_over() const;
  std::vector<Placing> race_placings() const;
  std::vector<Placing> cup_placings() const;
  std::string headline() const;
  std::string unlock_news() const;
  void draw_podium(const Canvas& canvas, std::span<const Placing> placings) const;
  static void draw_table(const Canvas& canvas, std::span<const Placing> placings);

  Visit& visit_;
  RaceResult result_;
  int level_;
  double shown_at_;
  bool shows_cup_ = false;
  Cursor cursor_;
};

}  // namespace hookline

#endif
