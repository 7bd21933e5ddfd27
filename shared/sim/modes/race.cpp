// First across the line wins.

#include "sim/modes/rules.hpp"

namespace hookline {

ModeRules race_rules() {
  return {"race",
          [](const Tuning& /*tuning*/, const ModeSpec& /*mode*/) {
            return ModeOutline{.has_slipstream = true};
          },
          make_mode<Mode>};
}

}  // namespace hookline
