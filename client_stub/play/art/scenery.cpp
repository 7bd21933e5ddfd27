#include "play/art/scenery.hpp"

namespace hookline {
namespace {

constexpr Colour kBark = rgb(0x6E4B30);

void rock(const Painter& painter, Random& random, Colour colour) {
  const float size = random.between(1.5F, 5);
  painter.box({0, size * 0.3F, 0}, {size, size * random.between(0.6F, 1.2F), size * 0.8F},
              colour.shaded(random.between(0.85F, 1.1F)), 0.5F);
}

void round_tree(const Painter& painter, Random& random, Colour leaves) {
  const float size = random.between(2.5F, 4.5F);
  painter.prism(-kUp, kUp * size, 0.5F, 0.3F, 3, kBark);
  painter.gem(kUp * (1.7F * size), size, leaves.shaded(random.between(0.8F, 1.15F)), 6);
}

void pine(const Painter& painter, Random& random, Colour low, Colour high) {
  const float size = random.between(2.2F, 3.8F);
  painter.prism({}, kUp * (2.6F * size), size, 0, 6, low);
  painter.prism(kUp * (1.5F * size), kUp * (3.6F * size), 0.7F * size, 0, 6, high);
}

void dome(const Painter& painter, Vec3 foot, float radius, Colour colour) {
  painter.prism(foot, foot + kUp * (0.6F * radius), radius, 0.85F * radius, 8, colour);
  painter.prism(foot + kUp * (0.6F * radius), foot + kUp * (1.4F * radius), 0.85F * radius, 0, 8,
                colour);
}

}  // namespace

void meadow_scenery(const Painter& painter, Random& random) {
  if (random.chance(0.3F)) return pine(painter, random, rgb(0x2C7A44), rgb(0x3A9150));
  if (!random.chance(0.04F)) return round_tree(painter, random, rgb(0x55B04A));
  painter.box({0, 1.5F, 0}, {4, 3, 6}, rgb(0xC8483A));
  painter.box({0, 6, 0}, {4.5F, 1.5F, 6.5F}, kWhite, 0.2F);
}

void desert_scenery(const Painter& painter, Random& random) {
  constexpr Colour kCactus = rgb(0x4C9A52);
  if (random.chance(0.55F)) return rock(painter, random, rgb(0xC77B48));
  const float height = random.between(4, 7);
  painter.beam(-kUp, kUp * height, 0.55F, kCactus);
  for (const float side : {-1.5F, 1.5F}) {
    const Vec3 elbow{side, height * random.between(0.35F, 0.6F), 0};
    painter.beam(kUp * elbow.y, elbow, 0.35F, kCactus);
    painter.beam(elbow, elbow + kUp * 1.8F, 0.35F, kCactus);
  }
}

void harbour_scenery(const Painter& painter, Random& random) {
  if (random.chance(0.06F)) {
    painter.beam(-kUp, kUp * 26, 0.9F, kGold);
    return painter.beam({-5, 25, 0}, {16, 25, 0}, 0.7F, kGold);
  }
  for (std::uint32_t level = random.below(3) + 1; level-- > 0;) {
    painter.box({0, 1 + 2.6F * static_cast<float>(level), 0}, {1.3F, 1.3F, 5},
                seat_colour(random.below(7)).shaded(0.8F));
  }
}

void glacier_scenery(const Painter& painter, Random& random) {
  if (random.chance(0.2F)) return rock(painter, random, rgb(0xA9DAF2));
  pine(painter, random, rgb(0x24604E), rgb(0xE9F3F8));
}

void neon_scenery(const Painter& painter, Random& random) {
  const Vec3 half{random.between(3, 6), random.between(8, 40), random.between(3, 6)};
  painter.box(kUp * half.y, half, rgb(0x1C1448));
  const Colour glow = random.chance(0.5F) ? kCyan : rgb(0xFF3FD0);
  for (const float share : {1.2F, 2.0F}) {
    painter.glowing().box(kUp * (half.y * share), {half.x + 0.2F, 0.35F, half.z + 0.2F}, glow);
  }
}

void mars_scenery(const Painter& painter, Random& random) {
  if (!random.chance(0.07F)) return rock(painter, random, rgb(0x8F4026));
  painter.prism(-kUp, kUp * 2.5F, 6, 5, 8, kWhite);
  painter.prism(kUp * 2.5F, kUp * 5, 5, 1.5F, 8, rgb(0x9FD4E8));
}

void ruins_scenery(const Painter& painter, Random& random) {
  constexpr Colour kStone = rgb(0xCDBF9F);
  if (random.chance(0.25F)) return round_tree(painter, random, rgb(0x74883E));
  if (random.chance(0.4F)) {
    return painter.prism(-kUp, {random.between(-1, 1), random.between(4, 12), 0}, 1.1F, 0.9F, 6,
                         kStone);
  }
  const float height = random.between(3, 9);
  painter.box({0, height - 1, 0}, {4, height, 0.6F}, kStone.shaded(0.85F));
  painter.box({3.4F, height / 2 - 1, 3}, {0.6F, height / 2, 3}, kStone.shaded(0.85F));
}

void dusk_scenery(const Painter& painter, Random& random) {
  if (random.chance(0.5F)) return pine(painter, random, rgb(0x23423F), rgb(0x2E5548));
  if (random.chance(0.6F)) return round_tree(painter, random, rgb(0xF09AB8));
  painter.beam(-kUp, kUp * 5, 0.15F, kBlack);
  painter.glowing().gem(kUp * 5.5F, 0.9F, rgb(0xFFB347), 6);
}

void sky_scenery(const Painter& painter, Random& random) {
  const float height = random.between(0, 12);
  for (const float x : {-7.0F, 0.0F, 8.0F}) {
    painter.gem({x, height, random.between(-3, 3)}, random.between(5, 9), rgb(0xFFFFFF), 6);
  }
}

void canyon_scenery(const Painter& painter, Random& random) {
  if (random.chance(0.3F)) return rock(painter, random, rgb(0xB5603A));
  const float radius = random.between(4, 6.5F);
  const float layer = random.between(3, 9);
  for (const float level : {0.0F, 1.0F, 2.0F}) {
    painter.prism(kUp * (level * layer - 3), kUp * (level * layer + layer - 3),
                  radius * (1 - 0.12F * level), radius * (0.93F - 0.12F * level), 5,
                  level == 1 ? rgb(0xE0A070) : rgb(0xB5532F));
  }
}

void souk_scenery(const Painter& painter, Random& random) {
  const Colour plaster = rgb(0xEBCB9B).shaded(random.between(0.85F, 1.08F));
  const Colour cloth = seat_colour(random.below(8));
  if (random.chance(0.08F)) {
    painter.prism(-kUp, kUp * 20, 1.6F, 1.2F, 6, plaster);
    painter.prism(kUp * 15, kUp * 16, 2.3F, 2.3F, 6, rgb(0x2A9D9A));
    return dome(painter, kUp * 20, 1.8F, rgb(0x2A9D9A));
  }
  const float height = random.between(2.5F, 5);
  painter.box({0, height - 1, -1}, {4.5F, height, 3}, plaster);
  if (random.chance(0.35F))
    dome(painter, {0, 2 * height - 1, -1}, 2.8F, random.chance(0.5F) ? kGold : rgb(0x2A9D9A));
  for (int stripe = 0; stripe < 6; ++stripe) {
    const float x = 1.5F * static_cast<float>(stripe) - 4.5F;
    painter.quad({x, 4.4F, 2}, {x + 1.5F, 4.4F, 2}, {x + 1.5F, 3, 5}, {x, 3, 5},
                 stripe % 2 == 0 ? cloth : kWhite);
  }
  painter.quad({-3, 0, 2.05F}, {3, 0, 2.05F}, {3, 3.2F, 2.05F}, {-3, 3.2F, 2.05F}, rgb(0x4A2C20));
}

void colosseum_scenery(const Painter& painter, Random& random) {
  const Colour stone = rgb(0xDCC9A0).shaded(random.between(0.9F, 1.05F));
  for (std::uint32_t storey = 2 + random.below(2); storey-- > 0;) {
    const float y = 7 * static_cast<float>(storey);
    for (const float x : {-5.5F, 0.0F, 5.5F}) painter.box({x, y + 2.5F, 0}, {1, 3.5F, 1.2F}, stone);
    painter.box({0, y + 6.2F, 0}, {7.5F, 0.9F, 1.5F}, stone.shaded(0.9F));
  }
}

void castle_scenery(const Painter& painter, Random& random) {
  if (random.chance(0.55F)) return pine(painter, random, rgb(0x2C6A44), rgb(0x3A8150));
  const float height = random.between(11, 19);
  painter.prism(-kUp, kUp * height, 3.6F, 3.2F, 8, rgb(0x9A9CA3));
  painter.prism(kUp * height, kUp * (height + 2), 4.2F, 4.2F, 8, rgb(0x84868E));
  painter.prism(kUp * (height + 2), kUp * (height + 8), 3.8F, 0, 8,
                random.chance(0.5F) ? rgb(0xC8483A) : rgb(0x3A6FC8));
}

void stadium_scenery(const Painter& painter, Random& random) {
  if (random.chance(0.1F)) {
    painter.beam(-kUp, kUp * 28, 0.4F, rgb(0x8A8F99));
    return painter.glowing().box(kUp * 29, {3, 1.5F, 0.4F}, rgb(0xFFFBE0));
  }
  for (const float tier : {0.0F, 1.0F, 2.0F}) {
    painter.box({0, 1.5F * tier + 1, 3 - 3 * tier}, {7.5F, 1.5F * tier + 2, 1.5F}, rgb(0x6B7590));
    for (const float x : {-6.0F, -3.6F, -1.2F, 1.2F, 3.6F, 6.0F}) {
      const Vec3 seat{x, 3 * tier + 3, 4 - 3 * tier};
      painter.triangle(seat - Vec3{0.8F, 0, 0}, seat + Vec3{0.8F, 0, 0}, seat + kUp * 1.9F,
                       seat_colour(random.below(4)));
    }
  }
}

}  // namespace hookline
