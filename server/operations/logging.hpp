#ifndef HOOKLINE_OPERATIONS_LOGGING_HPP
#define HOOKLINE_OPERATIONS_LOGGING_HPP

#include "operations/output_queue.hpp"
#include "settings/settings.hpp"
#include "system/log.hpp"

namespace hookline {

// In the settings' format, and from their level up.
Log make_log(const Settings& settings, OutputQueue& output);

}  // namespace hookline

#endif
