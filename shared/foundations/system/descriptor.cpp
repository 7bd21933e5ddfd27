#include "system/descriptor.hpp"

#include <sys/signalfd.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <system_error>

namespace hookline {

Descriptor::Descriptor(int number, const char* purpose) : number_(number) {
  if (number < 0) throw std::system_error(errno, std::generic_category(), purpose);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

Descriptor stop_signal() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  // Blocking a signal would undo nohup's ignoring it.
  if (struct sigaction now{}; sigaction(SIGHUP, nullptr, &now) == 0 && now.sa_handler != SIG_IGN) {
    sigaddset(&signals, SIGHUP);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  return {signalfd(-1, &signals, SFD_CLOEXEC), "cannot watch for signals"};
}

}  // namespace hookline
