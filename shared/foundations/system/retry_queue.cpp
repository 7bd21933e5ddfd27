#include "system/retry_queue.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "base/error.hpp"
#include "system/clock.hpp"

namespace hookline {

void RetryQueue::add(std::function<void()> job) {
  {
    const std::lock_guard lock(mutex_);
    if (is_stopping_) return;
    jobs_.push_back({std::move(job), seconds_now()});
    if (threads_.empty()) start_thread();
  }
  has_work_.notify_one();
}

bool RetryQueue::is_full() const {
  const std::lock_guard lock(mutex_);
  return jobs_.size() >= limits_.jobs;
}

bool RetryQueue::is_idle() const {
  const std::lock_guard lock(mutex_);
  return jobs_.empty();
}

std::string RetryQueue::problem() const {
  constexpr double kPatience = 3;
  const std::lock_guard lock(mutex_);
  for (const Job& job : jobs_) {
    if (!job.failure.empty()) return job.failure;
  }
  const double behind = jobs_.empty() ? 0 : seconds_now() - jobs_.front().added_at;
  return behind > kPatience ? text(what_, " is ", static_cast<int>(behind), " s behind") : "";
}

bool RetryQueue::hurry(double seconds) {
  std::unique_lock lock(mutex_);
  if (jobs_.empty()) return true;
  for (Job& job : jobs_) job.retry_at = 0;
  has_work_.notify_one();
  return has_progressed_.wait_for(lock, std::chrono::duration<double>(seconds),
                                  [&] { return running_ == 0 && next_job(0) == jobs_.end(); });
}

void RetryQueue::stop() {
  {
    const std::lock_guard lock(mutex_);
    is_stopping_ = true;
  }
  has_work_.notify_all();
  for (std::thread& thread : std::exchange(threads_, {})) thread.join();
}

std::list<RetryQueue::Job>::iterator RetryQueue::next_job(double now) {
  for (auto job = jobs_.begin(); job != jobs_.end(); ++job) {
    if (!job->is_running && job->retry_at <= now) return job;
    if (limits_.threads == 1) break;
  }
  return jobs_.end();
}

void RetryQueue::start_thread() {
  try {
    threads_.emplace_back([this] { work(); });
  } catch (const std::system_error&) {
    if (threads_.empty()) throw;  // otherwise those that there are will do
  }
}

void RetryQueue::work() {
  constexpr double kRest = 0.5;
  // On a shared core, the races come first.
  setpriority(PRIO_PROCESS, gettid(), PRIO_MAX - 10);
  std::unique_lock lock(mutex_);
  while (!is_stopping_) {
    const auto job = next_job(seconds_now());
    if (job == jobs_.end()) {
      if (jobs_.size() == running_) {
        has_work_.wait(lock);
      } else {
        has_work_.wait_for(lock, std::chrono::duration<double>(kRest));
      }
      continue;
    }
    job->is_running = true;
    if (++running_ == threads_.size() && running_ < limits_.threads) start_thread();
    lock.unlock();
    std::string failure;
    try {
      job->run();
      job->run = nullptr;  // what it owns may be slow to close
    } catch (const std::exception& error) {
      failure = error.what();
    }
    lock.lock();
    --running_;
    if (job->run) {
      *job = {std::move(job->run), job->added_at, seconds_now() + kRest, std::move(failure)};
      if (limits_.threads > 1) jobs_.splice(jobs_.end(), jobs_, job);
    } else {
      jobs_.erase(job);
    }
    has_progressed_.notify_all();
  }
}

}  // namespace hookline
