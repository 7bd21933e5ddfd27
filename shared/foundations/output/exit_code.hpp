#ifndef HOOKLINE_OUTPUT_EXIT_CODE_HPP
#define HOOKLINE_OUTPUT_EXIT_CODE_HPP

#include <functional>
#include <string_view>

namespace hookline {

inline constexpr int kExitSuccess = 0;
inline constexpr int kExitFailure = 1;  // a check failed, or the run could not finish
inline constexpr int kExitBadInput = 2;

// Runs a command, and turns what it throws into a line on standard error and an exit code.
int exit_code_of(std::string_view program, const std::function<int()>& command);

}  // namespace hookline

#endif
