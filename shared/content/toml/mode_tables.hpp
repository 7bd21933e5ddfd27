#ifndef HOOKLINE_TOML_MODE_TABLES_HPP
#define HOOKLINE_TOML_MODE_TABLES_HPP

// The keys of a [mode] table that are more than plain values: its script, settings and lists.

#include <string>

#include "sim/tuning.hpp"
#include "toml/toml_table.hpp"

namespace hookline {

// A person's table names the script's file, and a course's holds its source.
void read_mode_parts(const TomlTable& table, ModeSpec& mode, bool is_from_course);
// Runs the script's top level, and refuses what is wrong with it or with the table's keys for it.
void check_script(const TomlTable& table, const Tuning& tuning, const ModeSpec& mode);
// Refuses a mode that names a vehicle, an item or another mode that does not exist.
void check_mode_names(const Tuning& tuning, const ModeSpec& mode);

std::string mode_parts_text(const ModeSpec& mode);
// Whether it has more than its rules, its model of vehicle and its numbers.
bool is_custom(const ModeSpec& mode);

}  // namespace hookline

#endif
