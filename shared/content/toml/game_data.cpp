#include "toml/game_data.hpp"

#include <algorithm>

#include "system/files.hpp"
#include "toml/tuning_file.hpp"
#include "track/track.hpp"

namespace hookline {
namespace {

template <class Thing>
Thing& existing_or_new(std::vector<Thing>& things, const std::string& name) {
  const auto index = find_named(things, name);
  return index ? things[*index] : things.emplace_back(Thing{name});
}

void read_cups(const TomlTable& document, std::vector<Cup>& cups) {
  for (const TomlTable& table : document.named_tables("cup")) {
    Cup& cup = existing_or_new(cups, table.name());
    cup.origin = table.where("stages");
    cup.description = table.string("description").value_or(cup.description);
    cup.stages = table.strings("stages").value_or(cup.stages);
    if (const auto points = table.numbers("points", 0, 0, 10'000)) {
      cup.points.resize(points->size());
      std::ranges::transform(*points, cup.points.begin(), nearest_int);
      if (!std::ranges::equal(*points, cup.points)) {
        table.refuse_key("points", "must be whole numbers");
      }
    }
    if (cup.stages.empty()) table.refuse_key("stages", "needs at least one stage");
    if (cup.points.empty()) table.refuse_key("points", "needs the winner's points at least");
  }
}

void read_feedback(const TomlTable& document, Feedback& feedback) {
  const auto events = document.table("feedback");
  if (!events) return;
  for (std::size_t kind = 0; kind < kEventKinds.size(); ++kind) {
    if (static_cast<EventKind>(kind) == EventKind::kCause) continue;  // no client hears of it
    const auto table = events->table(kEventKinds[kind].name);
    if (!table) continue;
    Feedback::Entry& entry = feedback.entries[kind];
    Cue& cue = entry.at_full_strength;
    if (const auto rumble = table->numbers("rumble", 2, 0, 1)) {
      cue.low_rumble = (*rumble)[0];
      cue.high_rumble = (*rumble)[1];
    }
    if (const auto light = table->numbers("light", 3, 0, 1)) {
      cue.light = {(*light)[0], (*light)[1], (*light)[2]};
    }
    cue.sound = table->string("sound").value_or(cue.sound);
    cue.volume = table->number("volume", 0, 1).value_or(cue.volume);
    cue.duration = table->number("duration", 0, 10).value_or(cue.duration);
    entry.least_share = table->number("least_share", 0, 1).value_or(entry.least_share);
  }
}

void check_references(const GameData& data) {
  const auto check = [](const std::string& origin, const auto& things, const std::string& name,
                        std::string_view what) {
    if (!find_named(things, name)) {
      refuse(origin, ": there is no ", what, " named ", in_quotes(name),
             "; there are: ", names_of(things));
    }
  };
  for (const Cup& cup : data.cups) {
    for (const std::string& stage : cup.stages) check(cup.origin, data.stages, stage, "stage");
  }
  for (const Stage& stage : data.stages) {
    for (const std::string& mode : stage.modes) {
      check(stage.plan.origin, data.tuning.modes, mode, "mode");
    }
  }
}

}  // namespace

Cue Feedback::cue_for(const Event& event) const {
  const Entry& entry = entries.at(static_cast<std::size_t>(event.kind));
  const float share = mix(entry.least_share, 1, event.strength);
  Cue cue = entry.at_full_strength;
  cue.low_rumble *= share;
  cue.high_rumble *= share;
  cue.light = cue.light * share;
  cue.volume *= share;
  return cue;
}

GameData read_game_data(std::span<const std::filesystem::path> folders,
                        const Importers* importers) {
  GameData data;
  for (const std::filesystem::path& folder : folders) {
    if (!is_directory(folder)) refuse(folder.string(), ": there is no such content folder");
    for (const std::filesystem::path& file : toml_files_in(folder)) {
      if (file.filename() == "server.toml") continue;  // a server's settings are not content
      const TomlTable document = TomlTable::read(file);
      read_tuning(document, data.tuning, importers);
      read_cups(document, data.cups);
      read_feedback(document, data.feedback);
      document.refuse_unknown_keys();
    }
    for (const std::filesystem::path& file : toml_files_in(folder / "stages")) {
      existing_or_new(data.stages, file.stem().string()) = read_stage(file, importers);
    }
    check_complete(data.tuning, folder.string());
  }
  std::ranges::sort(data.stages, {}, [](const Stage& stage) {
    return std::tuple(stage.unlock_order == 0, stage.unlock_order, std::string_view(stage.name));
  });
  check_references(data);
  return data;
}

}  // namespace hookline
