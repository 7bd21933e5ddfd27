#include "play/local_server.hpp"

#include <sys/eventfd.h>

#include <thread>

#include "server/server.hpp"
#include "system/descriptor.hpp"

namespace hookline {
namespace {

Settings settings_for(const std::filesystem::path& data, const LocalRules& rules) {
  return {.data = data.string(),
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

void print_if_error(Log::Level level, const std::string& words) {
  if (level == Log::kError) (void)std::fputs(text("hookline: ", words, "\n").c_str(), stderr);
}

}  // namespace

struct LocalServer::Running {
  explicit Running(Settings settings)
      : server(
            std::move(settings), log, [](const RaceReport& /*report*/) {}, network.listen()) {}

  void run() {
    try {
      server.run(stop.number());
      server.shut_down();
    } catch (const std::exception& error) {
      log.error("the local server has failed: ", error.what());
    }
  }

  Log log{print_if_error};
  MemoryNetwork network;
  Descriptor stop{eventfd(0, EFD_CLOEXEC), "cannot start the local server"};
  Server server;
  std::jthread thread{[this] { run(); }};
};

LocalServer::LocalServer(const std::filesystem::path& data, const LocalRules& rules)
    : running_(std::make_unique<Running>(settings_for(data, rules))) {}

LocalServer::~LocalServer() { eventfd_write(running_->stop.number(), 1); }

MemoryNetwork LocalServer::network() const { return running_->network; }

}  // namespace hookline
