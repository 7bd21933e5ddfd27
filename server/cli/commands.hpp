#ifndef HOOKLINE_CLI_COMMANDS_HPP
#define HOOKLINE_CLI_COMMANDS_HPP

// The commands of `hookline`.

#include "cli/command.hpp"

namespace hookline {

void add_serve_command(Command hookline);
void add_ratings_command(Command hookline);
void add_admin_commands(Command hookline);
void add_race_command(Command hookline);
void add_balance_command(Command hookline);
void add_replay_commands(Command hookline);
void add_track_commands(Command hookline);
void add_list_command(Command hookline);

inline void add_content_flag(Command command, std::vector<std::filesystem::path>& folders) {
  command.option("--content", folders, "A folder of your own vehicles, items and stages")
      .shown_as("DIR");
}

inline Flag add_json_flag(Command command, bool& json) {
  return command.flag("--json", json, "Print JSON");
}

}  // namespace hookline

#endif
