#ifndef HOOKLINE_PERSISTENCE_STORAGE_QUEUE_HPP
#define HOOKLINE_PERSISTENCE_STORAGE_QUEUE_HPP

#include "persistence/sql/connection_pool.hpp"
#include "system/mailbox.hpp"
#include "system/retry_queue.hpp"

namespace hookline {

// What everything passes through on its way to the disk or the database. No call waits for either:
// answers come back through the mailbox, however long an outage lasts.
class StorageQueue {
 public:
  // Runs on the races' thread.
  using Reply = std::function<void()>;
  using Work = std::function<Reply()>;

  StorageQueue(DatabaseAddress database, Mailbox& mailbox)
      : mailbox_(mailbox), database_(std::move(database)) {}

  // For the work to use.
  ConnectionPool& database() { return database_; }
  // Each piece of work is tried until it does not throw. That on the disk is done side by side,
  // results in their order, and queries in theirs, without waiting for results.
  void on_disk(Work work) { submit(disk_, std::move(work)); }
  void store(Work work) { submit(results_, std::move(work)); }
  void query(Work work) { submit(queries_, std::move(work)); }
  // For a fleet: its exchanges, and opening the races that they bring.
  void share(Work work) { submit(exchanges_, std::move(work)); }
  void take_up(Work work) { submit(arrivals_, std::move(work)); }
  void reply(Reply answer) { mailbox_.post(std::move(answer)); }

  RetryQueue& disk() { return disk_; }
  const RetryQueue& disk() const { return disk_; }
  const RetryQueue& results() const { return results_; }
  const RetryQueue& queries() const { return queries_; }
  const RetryQueue& exchanges() const { return exchanges_; }

  // Waits until all is done that can be, and delivers the answers.
  void settle(double seconds);
  void stop();

 private:
  void submit(RetryQueue& queue, Work work);

  Mailbox& mailbox_;
  ConnectionPool database_;
  RetryQueue disk_{"the disk", {.jobs = 1024, .threads = 64}};
  RetryQueue results_{"storing results", {.jobs = 10'000}};
  RetryQueue queries_{"reading", {}};
  RetryQueue exchanges_{"the fleet", {}};
  RetryQueue arrivals_{"taking races over", {}};
};

}  // namespace hookline

#endif
