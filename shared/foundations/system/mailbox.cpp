#include "system/mailbox.hpp"

#include <sys/eventfd.h>

namespace hookline {

Mailbox::Mailbox() : bell_(eventfd(0, EFD_CLOEXEC), "cannot make an eventfd") {}

void Mailbox::post(std::function<void()> letter) {
  const std::lock_guard lock(mutex_);
  if (letters_.empty()) eventfd_write(bell_.number(), 1);
  letters_.push_back(std::move(letter));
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
