#include "persistence/storage_queue.hpp"

#include "system/clock.hpp"

namespace hookline {

void StorageQueue::submit(RetryQueue& queue, Work work) {
  queue.add([this, job = std::move(work)] {
    if (Reply answer = job()) reply(std::move(answer));
  });
}

void StorageQueue::settle(double seconds) {
  // In short turns, so that a queue that hangs does not keep the answers of the others back.
  constexpr double kTurn = 0.02;
  const double deadline = seconds_now() + seconds;
  for (bool is_busy = true; is_busy && seconds_now() < deadline;) {
    is_busy = false;
    for (RetryQueue* queue : {&disk_, &exchanges_, &arrivals_, &results_, &queries_}) {
      is_busy = !queue->hurry(std::min(deadline - seconds_now(), kTurn)) || is_busy;
    }
    is_busy = mailbox_.deliver() || is_busy;
  }
}

void StorageQueue::stop() {
  for (RetryQueue* queue : {&disk_, &exchanges_, &arrivals_, &results_, &queries_}) queue->stop();
}

}  // namespace hookline
