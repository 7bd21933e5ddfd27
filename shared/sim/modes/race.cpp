// First across the line wins.

#include "sim/modes/rules.hpp"

namespace hookline {

ModeRules race_rules() { return {.name = "race", .has_slipstream = true}; }

}  // namespace hookline
