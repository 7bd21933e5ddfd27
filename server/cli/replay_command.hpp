#ifndef HOOKLINE_CLI_REPLAY_COMMAND_HPP
#define HOOKLINE_CLI_REPLAY_COMMAND_HPP

// The commands under `hookline replay`.

#include "commands.hpp"

namespace hookline {

// replay_compare.cpp
void add_verify_command(Command replay);
void add_diff_command(Command replay);
void add_branch_command(Command replay);

// replay_write.cpp
void add_export_command(Command replay);
void add_report_command(Command replay);

// Each folder gives way to the recordings in and below it, sorted. Refuses one that has none.
std::vector<std::filesystem::path> recordings_among(
    const std::vector<std::filesystem::path>& paths);

}  // namespace hookline

#endif
