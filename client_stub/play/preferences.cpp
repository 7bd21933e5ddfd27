#include "play/preferences.hpp"

#include <SDL_keyboard.h>
#include <unistd.h>

#include <algorithm>

#include "system/files.hpp"
#include "toml/toml_table.hpp"

namespace hookline {
namespace {

void read_player(const TomlTable& table, PlayerPreferences& player) {
  Choices& choices = player.choices;
  choices.vehicles = table.strings("vehicles").value_or(choices.vehicles);
  choices.ability = table.string("ability").value_or("");
  choices.colour = table.integer("colour", 0, 100).value_or(static_cast<int>(choices.colour));
  for (std::size_t lesson = 0; lesson < kLessons.size(); ++lesson) {
    player.coach.practised.at(lesson) =
        table.integer(text("practised_", kLessons.at(lesson).name), 0, 1000).value_or(0);
  }
}

std::string list_text(std::span<const std::string> items) {
  std::string toml = "[";
  for (const std::string& item : items) toml += toml_string(item) + ", ";
  return toml + "]";
}

std::string player_text(const PlayerPreferences& player) {
  constexpr std::size_t kVehiclesKept = 16;
  const auto& [vehicles, ability, colour] = player.choices;
  std::string toml = text(
      "vehicles = ", list_text(std::span(vehicles).first(std::min(vehicles.size(), kVehiclesKept))),
      "\nability = ", toml_string(ability), "\ncolour = ", colour, "\n");
  for (std::size_t lesson = 0; lesson < kLessons.size(); ++lesson) {
    toml += text("practised_", kLessons.at(lesson).name, " = ", player.coach.practised.at(lesson),
                 "\n");
  }
  return toml;
}

}  // namespace

Preferences::Preferences(std::filesystem::path where) : file(std::move(where)) {
  const TomlTable root = exists(file) ? TomlTable::read(file) : TomlTable::parse("", "");
  server = root.string("server").value_or(server);
  volume = root.number("volume", 0, 1).value_or(volume);
  is_full_screen = root.flag("full_screen").value_or(is_full_screen);
  shows_hints = root.flag("hints").value_or(shows_hints);
  for (std::size_t player = 0; player < players.size(); ++player) {
    players.at(player).choices.colour = player;
    if (const auto table = root.table(text("player_", player + 1)))
      read_player(*table, players.at(player));
  }
  const std::vector given = root.strings("names").value_or(names);
  std::copy_n(given.begin(), std::min(given.size(), names.size()), names.begin());
  for (std::size_t player = 0; player < keys.size(); ++player) {
    const auto table = root.table(text("keyboard_", player + 1));
    for (std::size_t control = 0; control < kControls.size(); ++control) {
      const auto name = table ? table->string(kControls[control].name) : std::nullopt;
      keys[player][control] =
          name ? SDL_GetScancodeFromName(name->c_str()) : kControls[control].keys[player];
      if (table && keys[player][control] == SDL_SCANCODE_UNKNOWN) {
        table->refuse_key(kControls[control].name, "names no key");
      }
    }
  }
  root.refuse_unknown_keys();
}

void Preferences::save() const {
  std::string toml = text("server = ", toml_string(server), "\nnames = ", list_text(names),
                          "\nvolume = ", toml_number(volume),
                          "\nfull_screen = ", is_full_screen ? "true" : "false",
                          "\nhints = ", shows_hints ? "true" : "false", "\n");
  for (std::size_t player = 0; player < players.size(); ++player)
    toml += text("\n[player_", player + 1, "]\n", player_text(players.at(player)));
  for (std::size_t player = 0; player < keys.size(); ++player) {
    toml += text("\n[keyboard_", player + 1, "]\n");
    for (std::size_t control = 0; control < kControls.size(); ++control) {
      toml += text(kControls[control].name, " = ",
                   toml_string(SDL_GetScancodeName(keys[player][control])), "\n");
    }
  }
  const std::filesystem::path draft = text(file.string(), ".", getpid());
  write_text_file(draft, toml);
  rename(draft, file);
}

}  // namespace hookline
