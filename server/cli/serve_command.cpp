#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>

#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "report/exit_code.hpp"
#include "report/results_report.hpp"
#include "server/server.hpp"
#include "transport/descriptor.hpp"

namespace hookline {
namespace {

struct ServeArguments {
  std::filesystem::path config;
  std::map<std::string_view, std::vector<std::string>> flags;  // by setting
  bool json = false;
};

void print_report(const RaceReport& report, bool as_json) {
  if (as_json) {
    Json json = outcome_json(report.outcome);
    json.update({{"room", report.room},
                 {"track", report.setup->track().name},
                 {"mode", report.setup->mode->name},
                 {"abandoned", !report.is_whole},
                 {"recording", report.recording.string()}});
    print_json(json);
  } else {
    fmt::print("{} on {} in room {}{}\n{}", report.setup->mode->name,
               printable(report.setup->track().name), report.room,
               report.is_whole ? "" : ", abandoned", results_table(report.outcome));
  }
  (void)std::fflush(stdout);
}

int serve_command(const ServeArguments& arguments) {
  Settings settings;
  if (!arguments.config.empty()) read_settings(arguments.config, settings);
  for (const SettingSpec& spec : setting_specs()) {
    if (const auto given = arguments.flags.find(spec.name); given != arguments.flags.end()) {
      set_from_flag(spec, given->second, settings);
    }
  }
  const Descriptor stop = stop_signal();
  spdlog::logger log("hookline", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  log.set_pattern("%Y-%m-%d %H:%M:%S.%e %l %v");
  bool has_lost_a_recording = false;
  Server server(std::move(settings), log, [&](const RaceReport& report) {
    has_lost_a_recording = has_lost_a_recording || !report.recording_error.empty();
    print_report(report, arguments.json);
  });
  server.run(stop.number());
  return has_lost_a_recording ? kExitFailure : kExitSuccess;
}

}  // namespace

void add_serve_command(Command hookline) {
  Command serve = hookline.subcommand("serve", "Host races");
  ServeArguments& arguments = serve.runs(serve_command);
  serve.option("--config", arguments.config, "A file of settings, such as configs/server.toml");
  for (const SettingSpec& spec : setting_specs()) {
    const auto take = [&](const std::string& value) {
      arguments.flags[spec.name].push_back(value);
    };
    if (std::holds_alternative<bool Settings::*>(spec.field)) {
      serve.toggle(
          spec.flag(), [take](bool is_on) { take(is_on ? "true" : "false"); },
          std::string(spec.help));
    } else {
      serve.values(spec.flag(), take, std::string(spec.help))
          .shown_as(spec.high > 0 ? "N" : "TEXT");
    }
  }
  add_json_flag(serve, arguments.json);
}

}  // namespace hookline
