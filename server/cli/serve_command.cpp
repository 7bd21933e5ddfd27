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

}  // namespace

int serve_command(const CommonArguments& common, const ServeArguments& arguments) {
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
    print_report(report, common.json);
  });
  server.run(stop.number());
  return has_lost_a_recording ? kExitFailure : kExitSuccess;
}

}  // namespace hookline
