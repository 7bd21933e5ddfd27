#ifndef HOOKLINE_TOML_TUNING_FILE_HPP
#define HOOKLINE_TOML_TUNING_FILE_HPP

#include <map>
#include <string>
#include <string_view>

#include "sim/tuning.hpp"
#include "toml/importers.hpp"
#include "toml/toml_table.hpp"

namespace hookline {

// Lays a document over the tuning: it changes the keys that it gives and adds new names.
void read_tuning(const TomlTable& document, Tuning& tuning, const Importers* importers = nullptr);

// Refuses a tuning in which some rule was never given.
void check_complete(const Tuning& tuning, std::string_view origin);

// The whole tuning as one document, which reads back to the same bits.
std::string tuning_text(const Tuning& tuning);
// Its two parts, as a course holds them.
struct TuningTexts {
  std::string main;
  std::map<std::string, std::string> by_custom_mode;
  std::string custom_modes;  // all of those
};
TuningTexts tuning_texts(const Tuning& tuning);
// Its beginning, without modes, vehicles and powers.
std::string rules_text(Tuning tuning);

// Reads such a document, of any version. It runs no script and opens no file.
Tuning parse_tuning(std::string_view contents, const std::string& origin);

}  // namespace hookline

#endif
