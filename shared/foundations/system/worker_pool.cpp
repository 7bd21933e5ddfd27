#include "system/worker_pool.hpp"

#include <sched.h>

#include <utility>

namespace hookline {

std::size_t usable_cores() {
  cpu_set_t cores{};
  sched_getaffinity(0, sizeof cores, &cores);
  return std::max(CPU_COUNT(&cores), 1);
}

WorkerPool::~WorkerPool() {
  const std::lock_guard lock(mutex_);
  is_stopping_ = true;
  has_work_.notify_all();
}

void WorkerPool::run(std::size_t count, std::size_t threads,
                     const std::function<void(std::size_t)>& job) {
  std::unique_lock lock(mutex_);
  job_ = &job;
  waiting_ = unfinished_ = count;
  for (std::size_t helper = 1; helper < std::min({count, threads, threads_}); ++helper) {
    if (workers_.size() < helper) workers_.emplace_back([this] { work(); });
    has_work_.notify_one();
  }
  take_jobs(lock);
  is_finished_.wait(lock, [&] { return unfinished_ == 0; });
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

void WorkerPool::take_jobs(std::unique_lock<std::mutex>& lock) {
  while (waiting_ > 0) {
    const std::size_t index = --waiting_;
    std::exception_ptr failure;
    lock.unlock();
    try {
      (*job_)(index);
    } catch (...) {
      failure = std::current_exception();
    }
    lock.lock();
    if (failure) failure_ = failure;
    if (--unfinished_ == 0) is_finished_.notify_one();
  }
}

void WorkerPool::work() {
  std::unique_lock lock(mutex_);
  while (!is_stopping_) {
    take_jobs(lock);
    has_work_.wait(lock, [&] { return is_stopping_ || waiting_ > 0; });
  }
}

}  // namespace hookline
