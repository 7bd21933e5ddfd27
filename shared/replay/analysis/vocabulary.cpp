#include "analysis/vocabulary.hpp"

#include <algorithm>

#include "base/named.hpp"
#include "toml/toml_table.hpp"

namespace hookline {

std::string car_name(const RaceOptions& options, std::size_t car) {
  const std::size_t seats = options.entrants.size();
  return car < seats ? options.entrants[car].name : text("Hunter ", car - seats + 1);
}

std::size_t seat_named(const RaceOptions& options, std::string_view name_or_number) {
  const std::vector<Entrant>& entrants = options.entrants;
  if (std::ranges::count(entrants, name_or_number, &Entrant::name) > 1) {
    refuse("several cars are named ", in_quotes(name_or_number), "; give a seat's number");
  }
  if (const auto seat = find_named(entrants, name_or_number)) return *seat;
  for (std::size_t seat = 0; seat < entrants.size(); ++seat) {
    if (text(seat) == name_or_number) return seat;
  }
  refuse("there is no car ", in_quotes(name_or_number), "; the seats from 0 to ",
         entrants.size() - 1, " are: ", printable(names_of(entrants)));
}

std::string_view name_of(SeatChange::Kind kind) {
  switch (kind) {
    case SeatChange::kJoined: return "joined";
    case SeatChange::kLeft: return "left";
    case SeatChange::kQuit: return "quit";
    case SeatChange::kExcused: return "excused";
  }
  return "seat_change";  // of a later version
}

// Only the tables' names are read, which any simulation version has.
SubjectNames::SubjectNames(const Recording& recording) : recording_(recording) {
  const TomlTable tuning = TomlTable::parse(recording.tuning_texts().front().text,
                                            text(recording.origin(), ", in its tuning"));
  for (const char* kind : {"item", "ability"}) {
    for (const TomlTable& power : tuning.named_tables(kind)) powers_.push_back(power.name());
  }
}

std::string SubjectNames::of(const Event& event) const {
  switch (event.kind) {
    case EventKind::kCrash:
    case EventKind::kRam:
    case EventKind::kShielded:
    case EventKind::kKnockback:
      return event.subject < recording_.cars().size()
                 ? car_name(recording_.options(), event.subject)
                 : "";
    case EventKind::kBoost:
    case EventKind::kPowerUsed:
    case EventKind::kPowerHit: return event.subject < powers_.size() ? powers_[event.subject] : "";
    default: return "";
  }
}

}  // namespace hookline
