// Waiting for descriptors and signals, which a browser cannot do.

#include <poll.h>
#include <sys/signalfd.h>

#include <algorithm>
#include <csignal>
#include <vector>

#include "system/clock.hpp"
#include "system/descriptor.hpp"

namespace hookline {

bool wait_for(std::span<const int> descriptors, double seconds) {
  std::vector<pollfd> watched;
  watched.reserve(descriptors.size());
  for (const int descriptor : descriptors) watched.push_back({descriptor, POLLIN, 0});
  const auto nanoseconds = static_cast<std::int64_t>(std::max(seconds, 0.0) * 1e9);
  const timespec timeout{nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
  return ppoll(watched.data(), watched.size(), &timeout, nullptr) > 0 &&
         watched.front().revents != 0;
}

Descriptor stop_signal() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  // Blocking a signal would undo nohup's ignoring it.
  if (struct sigaction now{}; sigaction(SIGHUP, nullptr, &now) == 0 && now.sa_handler != SIG_IGN) {
    sigaddset(&signals, SIGHUP);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return {signalfd(-1, &signals, SFD_CLOEXEC), "cannot watch for signals"};
}

}  // namespace hookline
