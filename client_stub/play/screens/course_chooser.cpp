#include "play/screens/course_chooser.hpp"

#include <algorithm>

#include "base/named.hpp"
#include "play/ui/pictures.hpp"

namespace hookline {

// A cup goes with its first stage.
std::vector<CourseChooser::Course> CourseChooser::courses() const {
  const fb::WelcomeT& offers = visit_.offers();
  const auto suits = [&](const std::string& name) {
    const fb::StageOfferT* stage = offer_named(offers.stages, name);
    return stage != nullptr && std::ranges::count(stage->modes, rules_.mode) != 0;
  };
  std::vector<Course> all(1);
  for (const auto& stage : offers.stages) {
    if (suits(stage->name)) all.push_back({stage.get()});
  }
  for (const auto& cup : offers.cups) {
    if (visit_.client.owns_room() && !cup->stages.empty() &&
        std::ranges::all_of(cup->stages, suits)) {
      all.push_back({offer_named(offers.stages, cup->stages.front()), cup.get()});
    }
  }
  return all;
}

std::string CourseChooser::stage() const {
  return course_.stage != nullptr ? course_.stage->name : stage_;
}

void CourseChooser::follow(const fb::RoomStateT& room) {
  rules_.mode = room.mode;
  rules_.laps = room.laps;
  rules_.min_players = room.min_players;
  rules_.fill_to = room.fill_to;
  rules_.difficulty = room.difficulty;
  rules_.open_stages = room.open_stages;
  const fb::RoomPlayerT* own = visit_.client.member(0);
  stage_ = room.stage.empty() && own != nullptr ? own->vote : room.stage;
  cup_ = room.cup;
}

void CourseChooser::note_change() {
  is_unsent_ = true;
  changed_at_ = visit_.app.now;
  visit_.set_problem("");
}

bool CourseChooser::update() {
  constexpr double kSecondsForAnswer = 1;
  Client& client = visit_.client;
  course_ = {offer_named(visit_.offers().stages, stage_), offer_named(visit_.offers().cups, cup_)};
  // A locked stage stays in view for a while, with the way to unlock it.
  if (!is_unsent_ && visit_.app.now - changed_at_ > kSecondsForAnswer * (is_locked() ? 6 : 1))
    follow(*client.room());
  course_ = {offer_named(visit_.offers().stages, stage_), offer_named(visit_.offers().cups, cup_)};
  const bool is_current = stage_ == client.room()->stage && cup_ == client.room()->cup;
  if (!std::exchange(is_unsent_, false) || (is_locked() && !is_current)) return false;
  if (!client.owns_room()) {
    for (std::size_t player = 0; player < client.player_count() && course_.stage != nullptr;
         ++player) {
      const fb::RoomPlayerT* member = client.member(player);
      if (member != nullptr && member->unlocked >= course_.stage->unlock_order)
        client.vote(player, stage_);
    }
    return true;
  }
  fb::RoomRulesT rules = rules_;
  rules.cup = cup_;
  rules.stage = cup_.empty() ? stage_ : "";
  // A host's own file is no stage, and stays only if nothing is asked for.
  if (course_.stage == nullptr && !stage_.empty()) rules.mode = rules.stage = "";
  client.set_rules(rules);
  return true;
}

std::string CourseChooser::title_of(Course course) const {
  if (course.cup != nullptr) return capitalised(course.cup->name) + " cup";
  if (course.stage != nullptr) return course.stage->title + (is_locked() ? " (locked)" : "");
  if (!stage_.empty()) return stage_;
  if (visit_.is_alone()) return "Each in turn";
  return visit_.client.owns_room() ? "By vote" : "No vote yet";
}

std::string CourseChooser::words_about(Course course) const {
  const fb::RoomStateT& room = *visit_.client.room();
  if (course.stage == nullptr)
    return stage_.empty() ? "Left and right on the row below choose a stage." : "";
  if (is_locked() && room.stage != stage_) return visit_.how_to_unlock(*course.stage);
  if (course.cup != nullptr && room.cup == cup_ && room.cup_races != 0) {
    return text("Race ", room.cup_races_done % room.cup_races + 1, " of ", room.cup_races, ": ",
                course.stage->title, ". ", course.stage->description);
  }
  const auto votes =
      std::ranges::count(room.players, stage_, [](const auto& player) { return player->vote; });
  return text(course.cup != nullptr ? course.cup->description : course.stage->description,
              votes > 0 ? text(". Votes: ", votes) : "");
}

void CourseChooser::draw(const Canvas& canvas, Menu& menu, Viewport area) {
  const auto [x, y, width, height] = area;
  const auto& modes = visit_.offers().modes;
  const fb::ModeOfferT* mode = offer_named(modes, rules_.mode);
  const bool is_owner = visit_.client.owns_room();
  const float map = height - 90;
  canvas.plate(canvas.at(x, y), canvas.at(x + map, y + map), kBlack);
  if (course_.stage != nullptr)
    draw_stage_map(canvas, canvas.at(x + 12, y + 12), map - 24, course_.stage->map);
  const float left = x + map + 16;
  canvas.write(canvas.at(left, y + 12), 0, 22, kCyan, capitalised(rules_.mode));
  canvas.wrap(canvas.at(left, y + 28), width - map - 16, 2, 18, kFaint,
              mode != nullptr ? mode->description : "");
  canvas.write(canvas.at(left, y + 84), 0, 22, kCyan, title_of(course_), width - map - 16);
  canvas.wrap(canvas.at(left, y + 100), width - map - 16, 3, 18, kFaint, words_about(course_));

  menu.place(x, y + map + 10, width, 38);
  std::size_t index =
      std::ranges::find(modes, mode, &std::unique_ptr<fb::ModeOfferT>::get) - modes.begin();
  if (is_owner && menu.choose("Mode", capitalised(rules_.mode), index, modes.size())) {
    rules_.mode = modes[index]->name;
    rules_.laps = 0;
    const std::vector all = courses();
    if (std::ranges::count(all, course_) == 0 || course_.stage == nullptr) {
      stage_ = all.size() == 2 ? all[1].stage->name : "";
      cup_.clear();
    }
    note_change();
  }
  const fb::RoomPlayerT* own = visit_.client.member(0);
  if (!is_owner && (!visit_.client.room()->stage.empty() || own == nullptr || own->spectator))
    return;
  const std::vector all = courses();
  index =
      std::ranges::find_if(all,
                           [&](Course each) {
                             return each.cup != nullptr ? each.cup == course_.cup : each == course_;
                           }) -
      all.begin();
  if (menu.choose(is_owner ? "Stage or cup" : "Your vote", title_of(course_), index, all.size())) {
    stage_ = all[index].stage != nullptr ? all[index].stage->name : "";
    cup_ = all[index].cup != nullptr ? all[index].cup->name : "";
    note_change();
  }
}

void CourseChooser::add_rules(Menu& menu) {
  constexpr std::size_t kMostLaps = 9;
  constexpr std::size_t kMostCars = 24;
  std::size_t laps = rules_.laps;
  std::size_t cars = rules_.fill_to.value_or(0);
  std::size_t skill = find_named(kDifficulties, rules_.difficulty).value_or(1);
  bool has_changed =
      menu.choose("Laps", laps == 0 ? "Usual" : text(laps), laps, std::max(laps, kMostLaps) + 1);
  has_changed |= menu.choose("Bots", cars == 0 ? "None" : text("Fill up to ", cars, " cars"), cars,
                             std::max(cars, kMostCars) + 1);
  has_changed |= menu.choose("Their skill", capitalised(std::string(kDifficulties.at(skill).name)),
                             skill, kDifficulties.size());
  has_changed |= menu.toggle("Open all stages", rules_.open_stages);
  if (!has_changed) return;
  rules_.laps = static_cast<std::uint8_t>(laps);
  rules_.fill_to = static_cast<std::uint8_t>(cars);
  rules_.difficulty = kDifficulties.at(skill).name;
  note_change();
}

}  // namespace hookline
