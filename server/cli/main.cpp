#include <CLI/CLI.hpp>

#include "commands.hpp"
#include "report/exit_code.hpp"
#include "server/settings.hpp"
#include "sim/setup.hpp"

namespace hookline {
namespace {

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", HOOKLINE_VERSION);
    app_.require_subcommand(1);
    add_serve();
    add_race();
    add_replay();
    add_track();
    CLI::App& list = add_command(app_, "list", "List the modes, vehicles, items, stages and cups",
                                 [this] { return list_command(common_); });
    add_content(list);
    add_json(list);
  }

  int run(int argc, char** argv) {
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      // A mistyped word is a likelier cause than whatever its absence has left missing.
      if (const std::vector unknown = app_.remaining(true);
          !unknown.empty() && error.get_exit_code() != 0) {
        refuse(in_quotes(unknown.front()), " is not a command or flag here; see --help");
      }
      return app_.exit(error) == 0 ? kExitSuccess : kExitBadInput;
    }
    return command_();
  }

 private:
  CLI::App& add_command(CLI::App& parent, const std::string& name, const std::string& help,
                        const std::function<int()>& command) {
    return *parent.add_subcommand(name, help)->callback([this, command] { command_ = command; });
  }
  void add_content(CLI::App& command) {
    command
        .add_option("--content", common_.content, "A folder of your own vehicles, items and stages")
        ->type_name("DIR")
        ->allow_extra_args(false);
  }
  void add_json(CLI::App& command) { command.add_flag("--json", common_.json, "Print JSON"); }

  void add_serve() {
    CLI::App& serve =
        add_command(app_, "serve", "Host races", [this] { return serve_command(common_, serve_); });
    serve.add_option("--config", serve_.config, "A file of settings, such as configs/server.toml");
    for (const SettingSpec& spec : setting_specs()) {
      const std::string help(spec.help);
      if (std::holds_alternative<bool Settings::*>(spec.field)) {
        serve.add_flag_function(
            text(spec.flag(), ",!--no-", spec.flag().substr(2)),
            [this, &spec](std::int64_t count) {
              serve_.flags[spec.name] = {count > 0 ? "true" : "false"};
            },
            help);
      } else {
        serve
            .add_option_function<std::vector<std::string>>(
                spec.flag(),
                [this, &spec](const auto& values) { serve_.flags[spec.name] = values; }, help)
            ->allow_extra_args(false)
            ->option_text(spec.high > 0 ? "N" : "TEXT");
      }
    }
    add_json(serve);
  }

  void add_race() {
    CLI::App& race = add_command(app_, "race", "Race bots offline, as fast as possible",
                                 [this] { return race_command(common_, race_); });
    CLI::App& where = *race.add_option_group("Where")->require_option(1);
    where.add_option("--track", race_.track, "A stage's name, or a .toml or .csv file");
    where.add_option("--cup", race_.cup, "A cup's name");
    race.add_option("--mode", race_.mode, "The mode (default: the stage's first)");
    race.add_option("--bots", race_.bots, "The number of bots")
        ->check(CLI::Range(1, int{kMaxSeats}))
        ->capture_default_str();
    race.add_option("--laps", race_.laps, "The number of laps (default: the mode's)")
        ->check(CLI::Range(1, kMaxLaps));
    race.add_option("--seed", race_.seed, "The race's seed")
        ->check([](const std::string& seed) {
          return seed.starts_with('-') ? "must not be negative" : "";
        })
        ->capture_default_str();
    race.add_option("--difficulty", race_.difficulty, "easy, normal or hard")
        ->capture_default_str();
    race.add_option("--vehicle", race_.vehicles, "Vehicles for the bots to take in turn")
        ->delimiter(',');
    race.add_option("--without", race_.without, "Mechanics to switch off, such as items")
        ->delimiter(',');
    race.add_option("--record", race_.record, "Record to this file; a cup adds each race's number");
    add_content(race);
    add_json(race);
  }

  void add_replay() {
    CLI::App& replay =
        *app_.add_subcommand("replay", "Work with recordings")->require_subcommand(1);
    for (CLI::App* command :
         {&add_command(replay, "verify", "Re-simulate recordings and compare every tick",
                       [this] { return replay_verify_command(common_, files_); }),
          &add_command(replay, "info", "Show a recording's setup and results",
                       [this] { return replay_info_command(common_, files_); })}) {
      command->add_option("FILE", files_, "Recordings")->required();
      add_json(*command);
    }
  }

  void add_track() {
    CLI::App& track = *app_.add_subcommand("track", "Work with tracks")->require_subcommand(1);
    CLI::App& check = add_command(track, "check", "Validate a track and race bots over it",
                                  [this] { return track_check_command(common_, check_); });
    check.add_option("T", check_.track, "A stage's name, or a .toml or .csv file")->required();
    check.add_option("--mode", check_.mode, "Only this mode (default: each that a stage names)");
    check.add_option("--bots", check_.bots, "Bots in each race")
        ->check(CLI::Range(1, int{kMaxSeats}))
        ->capture_default_str();
    check.add_option("--seeds", check_.seeds, "Races at each difficulty")
        ->check(CLI::Range(1, 1000))
        ->capture_default_str();
    check.add_option("--svg", check_.svg, "Draw a map, with the trouble spots, into this file");
    add_content(check);
    add_json(check);
  }

  CLI::App app_{"Hookline: a deterministic, authoritative server for arcade racing", "hookline"};
  std::function<int()> command_;
  CommonArguments common_;
  ServeArguments serve_;
  RaceArguments race_;
  TrackCheckArguments check_;
  std::vector<std::filesystem::path> files_;
};

}  // namespace
}  // namespace hookline

int main(int argc, char** argv) {
  return hookline::exit_code_of("hookline",
                                [&] { return hookline::CommandLine().run(argc, argv); });
}
