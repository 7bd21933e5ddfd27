#include "play/local_server.hpp"

#include <spdlog/logger.h>
#include <spdlog/sinks/stdout_sinks.h>
#include <sys/eventfd.h>

#include "server/server.hpp"
#include "system/descriptor.hpp"

namespace hookline {
namespace {

Settings settings_for(const std::filesystem::path& data, const LocalRules& rules) {
  return {.bind = "127.0.0.1",
          .port = 0,
          .data = data.string(),
          .content = {rules.content.begin(), rules.content.end()},
          .resume = false,
          .track = rules.track,
          .mode = rules.mode,
          .laps = rules.laps,
          .fill_to = rules.cars,
          .open_all_stages = rules.open_all_stages,
          .threads = 1,
          .start_delay = 0,
          .idle_time = 86'400};
}

spdlog::logger errors_only() {
  spdlog::logger log("hookline", std::make_shared<spdlog::sinks::stderr_sink_mt>());
  log.set_level(spdlog::level::err);
  return log;
}

}  // namespace

struct LocalServer::Running {
  explicit Running(Settings settings)
      : server(std::move(settings), log, [](const RaceReport& /*report*/) {}),
        address(server.address()) {}

  void run() {
    try {
      server.run(stop.number());
      server.shut_down();
    } catch (const std::exception& error) {
      log.error("the local server has failed: {}", error.what());
    }
  }

  spdlog::logger log = errors_only();
  Descriptor stop{eventfd(0, EFD_CLOEXEC), "cannot start the local server"};
  Server server;
  Address address;
  std::jthread thread{[this] { run(); }};
};

LocalServer::LocalServer(const std::filesystem::path& data, const LocalRules& rules)
    : running_(std::make_unique<Running>(settings_for(data, rules))) {}

LocalServer::~LocalServer() { eventfd_write(running_->stop.number(), 1); }

Address LocalServer::address() const { return running_->address; }

}  // namespace hookline
