#include "system/descriptor.hpp"

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace hookline {

Descriptor::Descriptor(int number, const char* purpose) : number_(number) {
  if (number < 0) throw std::system_error(errno, std::generic_category(), purpose);
}

Descriptor::~Descriptor() {
  if (number_ >= 0) close(number_);
}

}  // namespace hookline
