#ifndef HOOKLINE_OPERATIONS_LOGGING_HPP
#define HOOKLINE_OPERATIONS_LOGGING_HPP

#include <spdlog/logger.h>

#include "settings/settings.hpp"

namespace hookline {

// To standard error, in the settings' format and from their level up.
spdlog::logger make_logger(const Settings& settings);

}  // namespace hookline

#endif
