#ifndef HOOKLINE_SYSTEM_MAILBOX_HPP
#define HOOKLINE_SYSTEM_MAILBOX_HPP

#include <chrono>
#include <functional>
#include <future>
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
    const auto task =
        std::make_shared<std::packaged_task<decltype(question())()>>(std::move(question));
    std::future answer = task->get_future();
    post([task] { (*task)(); });
    if (answer.wait_for(std::chrono::seconds(2)) != std::future_status::ready) {
      throw std::runtime_error("the races' thread does not answer");
    }
    return answer.get();
  }

  // Readable while there are letters.
  int descriptor() const { return bell_.number(); }
  // Runs them, and returns whether there were any.
  bool deliver();

 private:
  Descriptor bell_;
  std::mutex mutex_;
  std::vector<std::function<void()>> letters_;
};

}  // namespace hookline

#endif
