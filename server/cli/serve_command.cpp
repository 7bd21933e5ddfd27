#include <fcntl.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "commands.hpp"
#include "operations/agones.hpp"
#include "operations/http_service.hpp"
#include "operations/logging.hpp"
#include "operations/web_service.hpp"
#include "operations/webhook.hpp"
#include "output/exit_code.hpp"
#include "results/results_report.hpp"
#include "settings_flags.hpp"
#include "system/clock.hpp"

namespace hookline {
namespace {

struct ServeArguments {
  GivenSettings settings;
  bool json = false;
};

std::string report_text(const RaceReport& report, bool as_json) {
  if (!as_json) {
    return text(report.setup->mode->name, " on ", printable(report.setup->track().name),
                " in room ", report.room,
                report.is_whole || !report.outcome.failure.empty() ? "\n" : ", abandoned\n",
                results_table(report.outcome));
  }
  Json json = outcome_json(report.outcome);
  json.update({{"race", hash_text(report.id)},
               {"room", report.room},
               {"track", report.setup->track().name},
               {"mode", report.setup->mode->name},
               {"abandoned", !report.is_whole},
               {"recording", report.recording.string()}});
  return json_line(json);
}

// Output that cannot be written stops no race. And a file must not get the number of a closed
// stream, or the log would be written into it.
void harden_streams() {
  (void)std::signal(SIGPIPE, SIG_IGN);
  (void)std::signal(SIGXFSZ, SIG_IGN);
  for (int stream = 0; stream <= STDERR_FILENO; ++stream) {
    if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDWR);
  }
}

bool take_signal(const Descriptor& stop) {
  signalfd_siginfo signal{};
  return read(stop.number(), &signal, sizeof signal) > 0;
}

// In a fleet the first signal moves the races. Agones replaces a server instead of restarting it,
// so there it also lets those end that cannot move.
bool run_server(Server& server, Agones* agones, const Descriptor& stop) {
  constexpr double kLongestWaitToBeStopped = 30;
  const bool is_signalled = server.run(stop.number());
  if (is_signalled && agones != nullptr && take_signal(stop)) {
    server.drain();
    server.run(stop.number());
  } else if (is_signalled && server.settings().is_in_fleet() && take_signal(stop)) {
    server.hand_over(stop.number());
  }
  const bool is_intact = server.shut_down();
  // Until it is told, the sidecar may keep the pod for the whole grace period.
  if (agones != nullptr && agones->shut_down() && !is_signalled) {
    wait_for(std::array{stop.number()}, kLongestWaitToBeStopped);
  }
  return is_intact;
}

int serve_command(const ServeArguments& arguments) {
  harden_streams();
  std::vector<std::string> strangers;
  Settings settings = arguments.settings.read(&strangers);
  const Descriptor stop = stop_signal();
  OutputQueue errors(STDERR_FILENO, "standard error");
  OutputQueue results(STDOUT_FILENO, "standard output");
  const Log log = make_log(settings, errors);
  for (const std::string& name : strangers) {
    log.warn(printable(name), " is not a setting, and is ignored");
  }
  Agones::find_address(settings, log);
  Server server(std::move(settings), log, [&](const RaceReport& report) {
    if (const std::size_t dropped = results.take_dropped()) {
      log.warn("the results of ", dropped, " race(s) could not be printed");
    }
    results.write(report_text(report, arguments.json));
  });
  server.reload_with([&] {
    Settings fresh = arguments.settings.read();
    Agones::find_address(fresh, log);
    return fresh;
  });
  server.watch("log", [&] { return errors.problem(); });
  server.watch("output", [&] { return results.problem(); });
  std::optional<WebService> web;
  if (server.settings().web_port >= 0) web.emplace(server, log);
  std::optional<HttpService> http;
  if (server.settings().http) http.emplace(server, log);
  log.info("listening on ", server.address().to_text());

  std::optional<Agones> agones;
  if (server.settings().agones) agones.emplace(server, log);
  Webhook webhook(server, log);
  const bool is_intact = run_server(server, agones ? &*agones : nullptr, stop);
  // The order to drain may still be owed its answer. After a signal there is no time to spare.
  const bool is_signalled = wait_for(std::array{stop.number()}, 0);
  if (!is_signalled) webhook.finish(2);
  if (http && !is_signalled) http->close(1);
  for (OutputQueue* output : {&errors, &results}) output->flush(is_signalled ? 0.1 : 5);
  // All is saved. Unwinding would wait for threads that a silent disk, database or reader holds.
  std::_Exit(is_intact ? kExitSuccess : kExitFailure);
}

}  // namespace

void add_serve_command(Command hookline) {
  Command serve = hookline.subcommand("serve", "Host races");
  ServeArguments& arguments = serve.runs(serve_command);
  arguments.settings.add_flags(serve);
  add_json_flag(serve, arguments.json);
}

}  // namespace hookline
