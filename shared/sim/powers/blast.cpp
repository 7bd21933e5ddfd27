// Strikes every other car within range.

#include "sim/powers/kind.hpp"

namespace hookline {
namespace {

void use_blast(const PowerUse& use) {
  use.tick.nearby.each_within(use.user.start, use.spec.range, [&](const Actor& victim) {
    if (&victim != &use.user) strike(use.tick, victim, use.power, use.user.start, use.user.index);
  });
}

bool is_blast_worth_using(const PowerSpec& spec, const Surroundings& around) {
  return around.rival_near < spec.range;
}

}  // namespace

PowerKind blast_kind() {
  return {"blast", use_blast, is_blast_worth_using, "speed homing lifetime"};
}

}  // namespace hookline
