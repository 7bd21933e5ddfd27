#include "commands.hpp"

int main(int argc, char** argv) {
  using namespace hookline;
  return run_program("hookline",
                     "Hookline: a deterministic, authoritative server for arcade racing", argc,
                     argv, [](Command program) {
                       add_serve_command(program);
                       add_ratings_command(program);
                       add_admin_commands(program);
                       add_race_command(program);
                       add_balance_command(program);
                       add_replay_commands(program);
                       add_track_commands(program);
                       add_list_command(program);
                     });
}
