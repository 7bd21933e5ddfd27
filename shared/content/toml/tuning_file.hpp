#ifndef HOOKLINE_TOML_TUNING_FILE_HPP
#define HOOKLINE_TOML_TUNING_FILE_HPP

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
Tuning parse_tuning(std::string_view contents, const std::string& origin);

}  // namespace hookline

#endif
