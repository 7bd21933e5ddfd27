#ifndef HOOKLINE_TRACK_MECHANICS_HPP
#define HOOKLINE_TRACK_MECHANICS_HPP

#include <array>
#include <cstdint>
#include <string_view>

namespace hookline {

// Bits that a vehicle, a stage or a mode switches on.
enum Mechanic : std::uint32_t {
  kGrapple = 1U << 0U,
  kRails = 1U << 1U,
  kJumping = 1U << 2U,
  kSprinting = 1U << 3U,
  kCombat = 1U << 4U,
  kItems = 1U << 5U,
  kAbilities = 1U << 6U,
  kHunters = 1U << 7U,
  kDestructibles = 1U << 8U,
  kCrumbling = 1U << 9U,
  kDriftZones = 1U << 10U,
};

struct NamedMechanic {
  std::string_view name;
  Mechanic bit;
};

inline constexpr std::array<NamedMechanic, 11> kMechanics{{{"grapple", kGrapple},
                                                           {"rails", kRails},
                                                           {"jumping", kJumping},
                                                           {"sprinting", kSprinting},
                                                           {"combat", kCombat},
                                                           {"items", kItems},
                                                           {"abilities", kAbilities},
                                                           {"hunters", kHunters},
                                                           {"destructibles", kDestructibles},
                                                           {"crumbling", kCrumbling},
                                                           {"drift_zones", kDriftZones}}};

}  // namespace hookline

#endif
