#include "output/exit_code.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "base/error.hpp"

namespace hookline {

int exit_code_of(std::string_view program, const std::function<int()>& command) {
  try {
    const int code = command();
    if (std::fflush(stdout) != 0) throw std::runtime_error("cannot write to standard output");
    return code;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", program, error.what());
    return dynamic_cast<const InputError*>(&error) != nullptr ? kExitBadInput : kExitFailure;
  }
}

}  // namespace hookline
