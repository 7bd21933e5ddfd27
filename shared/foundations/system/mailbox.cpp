#include "system/mailbox.hpp"

#include <sys/eventfd.h>

#include <condition_variable>
#include <memory>
#include <stdexcept>

namespace hookline {

Mailbox::Mailbox() : bell_(eventfd(0, EFD_CLOEXEC), "cannot make an eventfd") {}

void Mailbox::post(std::function<void()> letter) {
  const std::lock_guard lock(mutex_);
  if (letters_.empty()) eventfd_write(bell_.number(), 1);
  letters_.push_back(std::move(letter));
}

void Mailbox::run_and_wait(std::function<void()> letter) {
  constexpr int kMostUnanswered = 64;
  constexpr const char* kSilent = "the races' thread does not answer";
  struct Answer {
    std::mutex mutex;
    std::condition_variable has_come;
    bool is_there = false;
    std::exception_ptr failure;
  };
  if (unanswered_ >= kMostUnanswered) throw std::runtime_error(kSilent);
  ++unanswered_;
  const auto answer = std::make_shared<Answer>();
  post([this, answer, run = std::move(letter)] {
    --unanswered_;
    std::exception_ptr failure;
    try {
      run();
    } catch (...) {
      failure = std::current_exception();
    }
    const std::lock_guard lock(answer->mutex);
    answer->is_there = true;
    answer->failure = std::move(failure);
    answer->has_come.notify_one();
  });
  std::unique_lock lock(answer->mutex);
  if (!answer->has_come.wait_for(lock, std::chrono::seconds(2), [&] { return answer->is_there; })) {
    throw std::runtime_error(kSilent);
  }
  if (answer->failure) std::rethrow_exception(std::exchange(answer->failure, nullptr));
}

bool Mailbox::deliver() {
  std::vector<std::function<void()>> arrived;
  {
    const std::lock_guard lock(mutex_);
    if (letters_.empty()) return false;
    eventfd_t rings = 0;
    eventfd_read(bell_.number(), &rings);
    arrived.swap(letters_);
  }
  for (const auto& letter : arrived) letter();
  return true;
}

}  // namespace hookline
