#include "system/retry_queue.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include "base/error.hpp"
#include "system/clock.hpp"

namespace hookline {

RetryQueue::~RetryQueue() {
  const std::lock_guard lock(mutex_);
  is_stopping_ = true;
  has_changed_.notify_all();
}

void RetryQueue::add(std::function<void()> job) {
  const std::lock_guard lock(mutex_);
  if (jobs_.empty()) attempted_at_ = seconds_now();
  jobs_.push_back(std::move(job));
  if (!thread_.joinable()) thread_ = std::jthread([this] { work(); });
  has_changed_.notify_all();
}

bool RetryQueue::is_idle() const {
  const std::lock_guard lock(mutex_);
  return jobs_.empty();
}

std::string RetryQueue::problem() const {
  constexpr double kPatience = 5;
  const std::lock_guard lock(mutex_);
  if (jobs_.empty() || !failure_.empty()) return failure_;
  return seconds_now() - attempted_at_ > kPatience ? text(what_, " does not answer") : "";
}

void RetryQueue::hurry(double seconds) {
  std::unique_lock lock(mutex_);
  if (jobs_.empty()) return;
  is_resting_ = false;
  has_changed_.notify_all();
  has_changed_.wait_for(lock, std::chrono::duration<double>(seconds),
                        [&] { return jobs_.empty() || is_resting_; });
}

void RetryQueue::work() {
  constexpr std::chrono::milliseconds kRest{500};
  // On a shared core, the races come first.
  setpriority(PRIO_PROCESS, gettid(), PRIO_MAX - 10);
  std::unique_lock lock(mutex_);
  while (true) {
    has_changed_.wait(lock, [&] { return is_stopping_ || !jobs_.empty(); });
    if (is_stopping_) return;
    const std::function<void()>& job = jobs_.front();
    attempted_at_ = seconds_now();
    lock.unlock();
    std::string failure;
    try {
      job();
    } catch (const std::exception& error) {
      failure = error.what();
    }
    lock.lock();
    failure_ = std::move(failure);
    is_resting_ = !failure_.empty();
    if (!is_resting_) jobs_.pop_front();
    has_changed_.notify_all();
    has_changed_.wait_for(lock, kRest, [&] { return is_stopping_ || !is_resting_; });
    is_resting_ = false;
  }
}

}  // namespace hookline
