#include "system/clock.hpp"

#include <poll.h>

#include <algorithm>
#include <chrono>
#include <vector>

namespace hookline {

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

bool wait_for(std::span<const int> descriptors, double seconds) {
  std::vector<pollfd> watched;
  watched.reserve(descriptors.size());
  for (const int descriptor : descriptors) watched.push_back({descriptor, POLLIN, 0});
  const auto nanoseconds = static_cast<std::int64_t>(std::max(seconds, 0.0) * 1e9);
  const timespec timeout{nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
  return ppoll(watched.data(), watched.size(), &timeout, nullptr) > 0 &&
         watched.front().revents != 0;
}

}  // namespace hookline
