#ifndef HOOKLINE_SYSTEM_MAILBOX_HPP
#define HOOKLINE_SYSTEM_MAILBOX_HPP

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "system/descriptor.hpp"

namespace hookline {

// The one way in which other threads reach the thread that runs the races.
class Mailbox {
 public:
  Mailbox();

  // From any thread.
  void post(std::function<void()> letter);
  // Waits for the answer, and throws if none comes. The question may still be run later, so it
  // must own what it uses.
  template <class Question>
  auto ask(Question question) {
    const auto answer = std::make_shared<decltype(question())>();
    run_and_wait([answer, question] { *answer = question(); });
    return std::move(*answer);
  }

  // Readable while there are letters.
  int descriptor() const { return bell_.number(); }
  // Runs them, and returns whether there were any.
  bool deliver();

 private:
  void run_and_wait(std::function<void()> letter);

  Descriptor bell_;
  std::atomic<int> unanswered_ = 0;
  std::mutex mutex_;
  std::vector<std::function<void()>> letters_;
};

}  // namespace hookline

#endif
