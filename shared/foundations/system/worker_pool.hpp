#ifndef HOOKLINE_SYSTEM_WORKER_POOL_HPP
#define HOOKLINE_SYSTEM_WORKER_POOL_HPP

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace hookline {

// Those that this process may run on, which in a container can be far fewer than the machine has.
std::size_t usable_cores();

// Fork and join: between two calls of run(), no worker touches anything.
class WorkerPool {
 public:
  // Counting the caller's own. The others start when there is first work for them.
  explicit WorkerPool(std::size_t threads) : threads_(threads) {}
  ~WorkerPool();
  WorkerPool(const WorkerPool&) = delete;
  WorkerPool& operator=(const WorkerPool&) = delete;

  // Calls job(0) to job(count - 1) on at most `threads`, and returns when all are done. Throws what
  // one of them threw.
  void run(std::size_t count, std::size_t threads, const std::function<void(std::size_t)>& job);

 private:
  void take_jobs(std::unique_lock<std::mutex>& lock);
  void work();

  const std::size_t threads_;
  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable is_finished_;
  const std::function<void(std::size_t)>* job_ = nullptr;
  std::size_t waiting_ = 0;
  std::size_t unfinished_ = 0;
  std::exception_ptr failure_;
  bool is_stopping_ = false;
  std::vector<std::jthread> workers_;
};

}  // namespace hookline

#endif
