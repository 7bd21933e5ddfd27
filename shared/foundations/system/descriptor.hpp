#ifndef HOOKLINE_SYSTEM_DESCRIPTOR_HPP
#define HOOKLINE_SYSTEM_DESCRIPTOR_HPP

#include <utility>

namespace hookline {

// Owns a file descriptor.
class Descriptor {
 public:
  // Throws if the call that made it failed.
  Descriptor(int number, const char* purpose);
  ~Descriptor();
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }

  int number() const { return number_; }

 private:
  int number_;
};

// Becomes readable on SIGINT, SIGTERM or SIGHUP, which then no longer end the process. Call it
// before starting any thread.
Descriptor stop_signal();

}  // namespace hookline

#endif
