#include "operations/output_queue.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <utility>

namespace hookline {

void OutputQueue::write(std::string_view lines) {
  constexpr std::size_t kMostWaiting = 1U << 20U;
  const std::lock_guard lock(mutex_);
  if (waiting_.size() > kMostWaiting) {
    ++dropped_;
    return;
  }
  if (waiting_.empty()) writer_.add([this] { write_waiting(); });
  waiting_ += lines;
}

std::size_t OutputQueue::take_dropped() {
  const std::lock_guard lock(mutex_);
  return waiting_.empty() ? std::exchange(dropped_, 0) : 0;
}

// What a closed or full stream refuses is lost.
void OutputQueue::write_waiting() {
  std::unique_lock lock(mutex_);
  const std::string lines = std::exchange(waiting_, {});
  lock.unlock();
  for (std::string_view rest = lines; !rest.empty();) {
    const ssize_t count = ::write(descriptor_, rest.data(), rest.size());
    if (count >= 0) {
      rest.remove_prefix(count);
    } else if (pollfd stream{descriptor_, POLLOUT}; errno != EAGAIN || poll(&stream, 1, -1) < 0) {
      lock.lock();
      ++dropped_;
      return;
    }
  }
}

}  // namespace hookline
