#include "sim/modes/outline.hpp"

#include <algorithm>

#include "base/named.hpp"

namespace hookline {

RankKey ModeOutline::main_key() const {
  for (const RankKey key : ranking) {
    if (key.kind != RankKey::kSurvival && key.kind != RankKey::kFinished) return key;
  }
  return {};
}

std::string ModeOutline::misfit_on(const Track& track) const {
  if (track.is_arena() != (layout == kArena)) {
    return track.is_arena() ? "it needs a road, and this is an arena" : "it needs an arena";
  }
  if (!track.closed && (layout == kCircuit || layout == kEndless)) return "it needs a circuit";
  for (const std::string& zone : zones) {
    if (!find_named(track.zones, zone)) return text("it needs a zone named ", in_quotes(zone));
  }
  return "";
}

}  // namespace hookline
