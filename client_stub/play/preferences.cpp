#include "play/preferences.hpp"

#include <SDL_keyboard.h>

#include <algorithm>

#include "system/files.hpp"
#include "toml/toml_table.hpp"

namespace hookline {

Preferences::Preferences(std::filesystem::path where) : file(std::move(where)) {
  const TomlTable root = exists(file) ? TomlTable::read(file) : TomlTable::parse("", "");
  server = root.string("server").value_or(server);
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
  std::string toml = text("server = ", toml_string(server), "\nnames = [");
  for (const std::string& name : names) toml += toml_string(name) + ", ";
  toml += "]\n";
  for (std::size_t player = 0; player < keys.size(); ++player) {
    toml += text("\n[keyboard_", player + 1, "]\n");
    for (std::size_t control = 0; control < kControls.size(); ++control) {
      toml += text(kControls[control].name, " = ",
                   toml_string(SDL_GetScancodeName(keys[player][control])), "\n");
    }
  }
  const std::filesystem::path draft = file.string() + ".new";
  write_text_file(draft, toml);
  rename(draft, file);
}

}  // namespace hookline
