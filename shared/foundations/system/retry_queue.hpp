#ifndef HOOKLINE_SYSTEM_RETRY_QUEUE_HPP
#define HOOKLINE_SYSTEM_RETRY_QUEUE_HPP

#include <condition_variable>
#include <functional>
#include <list>
#include <string>
#include <thread>
#include <vector>

namespace hookline {

// Jobs that threads of its own do, each again and again until it does not throw. With one thread
// they are done in order. With more they are independent, so one that fails or hangs holds up no
// other, and threads start only as they are needed.
class RetryQueue {
 public:
  struct Limits {
    std::size_t jobs = 1024;
    std::size_t threads = 1;
  };

  // `what` is named in problem() when the jobs take too long.
  RetryQueue(std::string what, Limits limits) : what_(std::move(what)), limits_(limits) {}
  ~RetryQueue() { stop(); }
  RetryQueue(const RetryQueue&) = delete;
  RetryQueue& operator=(const RetryQueue&) = delete;

  // A caller whose jobs are not few by nature asks is_full() first.
  void add(std::function<void()> job);
  bool is_full() const;
  bool is_idle() const;
  // Why a job is not done; nothing while all is well.
  std::string problem() const;
  // Tries failing jobs at once. Returns whether each was done or had failed before the time was up.
  bool hurry(double seconds);
  // Waits for the jobs that are running, and forgets the others.
  void stop();

 private:
  struct Job {
    std::function<void()> run;
    double added_at = 0;
    double retry_at = 0;
    std::string failure;
    bool is_running = false;
  };

  std::list<Job>::iterator next_job(double now);
  void start_thread();
  void work();

  const std::string what_;
  const Limits limits_;
  mutable std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable has_progressed_;
  std::list<Job> jobs_;
  std::size_t running_ = 0;
  bool is_stopping_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace hookline

#endif
