#ifndef HOOKLINE_BASE_NAMING_HPP
#define HOOKLINE_BASE_NAMING_HPP

#include "base/error.hpp"

namespace hookline {

// Runs `work`, and puts `origin` in front of its refusal unless that begins with it already.
template <class Work>
auto naming(std::string_view origin, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    if (std::string_view(error.what()).starts_with(origin)) throw;
    refuse(origin, ": ", error.what());
  }
}

}  // namespace hookline

#endif
