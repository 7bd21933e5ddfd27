#ifndef HOOKLINE_SYSTEM_RETRY_QUEUE_HPP
#define HOOKLINE_SYSTEM_RETRY_QUEUE_HPP

#include <condition_variable>
#include <deque>
#include <functional>
#include <string>
#include <thread>

namespace hookline {

// Jobs that a thread of their own does in order, each again and again until it does not throw.
class RetryQueue {
 public:
  // `what` is named in problem() when a job takes too long.
  explicit RetryQueue(std::string what) : what_(std::move(what)) {}
  ~RetryQueue();
  RetryQueue(const RetryQueue&) = delete;
  RetryQueue& operator=(const RetryQueue&) = delete;

  void add(std::function<void()> job);
  bool is_idle() const;
  // Why the first job is not done; nothing while all is well.
  std::string problem() const;
  // Tries a failing job at once. Returns when all are done, one has failed, or the time is up.
  void hurry(double seconds);

 private:
  void work();

  const std::string what_;
  mutable std::mutex mutex_;
  std::condition_variable has_changed_;
  std::deque<std::function<void()>> jobs_;
  std::string failure_;
  double attempted_at_ = 0;
  bool is_resting_ = false;  // after a failure
  bool is_stopping_ = false;
  std::jthread thread_;
};

}  // namespace hookline

#endif
