#ifndef HOOKLINE_OPERATIONS_METRICS_HPP
#define HOOKLINE_OPERATIONS_METRICS_HPP

#include "server/status.hpp"

namespace hookline {

// In Prometheus's text format.
std::string metrics_text(const Status& status);

}  // namespace hookline

#endif
