#ifndef HOOKLINE_SIM_SCRIPT_ERROR_HPP
#define HOOKLINE_SIM_SCRIPT_ERROR_HPP

#include "base/error.hpp"

namespace hookline {

// A mode's script has failed or overrun its budget. The message names the file, line and cause.
class ScriptError : public InputError {
 public:
  using InputError::InputError;
};

}  // namespace hookline

#endif
