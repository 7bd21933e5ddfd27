#include "play/art/theme.hpp"

#include <array>

#include "base/named.hpp"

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

void meadow_plant(const Painter& painter, Random& random) {
  if (random.chance(0.3F)) return pine(painter, random, rgb(0x2C7A44), rgb(0x3A9150));
  if (!random.chance(0.04F)) return round_tree(painter, random, rgb(0x55B04A));
  painter.box({0, 1.5F, 0}, {4, 3, 6}, rgb(0xC8483A));
  painter.box({0, 6, 0}, {4.5F, 1.5F, 6.5F}, kWhite, 0.2F);
}

void desert_plant(const Painter& painter, Random& random) {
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

void harbour_plant(const Painter& painter, Random& random) {
  if (random.chance(0.06F)) {
    painter.beam(-kUp, kUp * 26, 0.9F, kGold);
    return painter.beam({-5, 25, 0}, {16, 25, 0}, 0.7F, kGold);
  }
  for (std::uint32_t level = random.below(3) + 1; level-- > 0;) {
    painter.box({0, 1 + 2.6F * static_cast<float>(level), 0}, {1.3F, 1.3F, 5},
                seat_colour(random.below(7)).shaded(0.8F));
  }
}

void glacier_plant(const Painter& painter, Random& random) {
  if (random.chance(0.2F)) return rock(painter, random, rgb(0xA9DAF2));
  pine(painter, random, rgb(0x24604E), rgb(0xE9F3F8));
}

void neon_plant(const Painter& painter, Random& random) {
  const Vec3 half{random.between(3, 6), random.between(8, 40), random.between(3, 6)};
  painter.box(kUp * half.y, half, rgb(0x1C1448));
  const Colour glow = random.chance(0.5F) ? kCyan : rgb(0xFF3FD0);
  for (const float share : {1.2F, 2.0F}) {
    painter.glowing().box(kUp * (half.y * share), {half.x + 0.2F, 0.35F, half.z + 0.2F}, glow);
  }
}

void mars_plant(const Painter& painter, Random& random) {
  if (!random.chance(0.07F)) return rock(painter, random, rgb(0x8F4026));
  painter.prism(-kUp, kUp * 2.5F, 6, 5, 8, kWhite);
  painter.prism(kUp * 2.5F, kUp * 5, 5, 1.5F, 8, rgb(0x9FD4E8));
}

void ruins_plant(const Painter& painter, Random& random) {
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

void dusk_plant(const Painter& painter, Random& random) {
  if (random.chance(0.5F)) return pine(painter, random, rgb(0x23423F), rgb(0x2E5548));
  if (random.chance(0.6F)) return round_tree(painter, random, rgb(0xF09AB8));
  painter.beam(-kUp, kUp * 5, 0.15F, kBlack);
  painter.glowing().gem(kUp * 5.5F, 0.9F, rgb(0xFFB347), 6);
}

void cloud(const Painter& painter, Random& random) {
  const float height = random.between(0, 12);
  for (const float x : {-7.0F, 0.0F, 8.0F}) {
    painter.gem({x, height, random.between(-3, 3)}, random.between(5, 9), rgb(0xFFFFFF), 6);
  }
}

constexpr Theme kMeadow{"meadow",      rgb(0x3E8EE8), rgb(0xCDE9FA), rgb(0x79C257), rgb(0x3C8FD0),
                        rgb(0x5C606B), rgb(0x8FCF63), kWhite,        rgb(0xE2483D), meadow_plant};

constexpr std::array kThemes{
    kMeadow,
    Theme{"desert", rgb(0x3D9BE0), rgb(0xFBE3B8), rgb(0xE8BC72), rgb(0x8A4526), rgb(0x7A6A60),
          rgb(0xDDAA62), rgb(0xF3DDB5), rgb(0xC9602F), desert_plant},
    Theme{"harbour", rgb(0x5F8FBE), rgb(0xD5E1E8), rgb(0x8F969C), rgb(0x1E6C92), rgb(0x484D57),
          rgb(0x7D848B), rgb(0x33363D), kGold, harbour_plant, kMeadow.light, 420, 0},
    Theme{"glacier", rgb(0x4F9BE6), rgb(0xE4F2FB), rgb(0xF2F7FB), rgb(0x2F7FC0), rgb(0x66707F),
          rgb(0xDDE9F2), kWhite, rgb(0x2F7FE0), glacier_plant, kMeadow.light, 460, 30},
    Theme{"neon",
          rgb(0x05021A),
          rgb(0x3A1466),
          rgb(0x0B0626),
          rgb(0x7A2BE0),
          rgb(0x37376E),
          rgb(0x37376E),
          rgb(0x1FB8DB),
          rgb(0xF02FC0),
          neon_plant,
          {kUp, 0.85F},
          520,
          0,
          Theme::Ground::kGrid,
          true},
    Theme{"mars", rgb(0x3A1C2A), rgb(0xE59A63), rgb(0xC4633A), rgb(0x3A140E), rgb(0x5E4A48),
          rgb(0xA95532), rgb(0xE6E0DA), rgb(0xF07A1E), mars_plant, kMeadow.light, 460, 22,
          Theme::Ground::kLand, true},
    Theme{"ruins", rgb(0x6C93AD), rgb(0xEBDDBA), rgb(0x9BA060), rgb(0x2F4A44), rgb(0x5E5A55),
          rgb(0x9A9468), rgb(0xF0E6CC), rgb(0xB8683E), ruins_plant, kMeadow.light, 380, 8},
    Theme{"dusk",
          rgb(0x2A2562),
          rgb(0xF59A78),
          rgb(0x44664E),
          rgb(0x1A2438),
          rgb(0x45445A),
          rgb(0x5A7454),
          rgb(0xE3DDE8),
          rgb(0xD8404F),
          dusk_plant,
          {{0.8F, 0.3F, 0.5F}, 0.6F},
          420,
          28,
          Theme::Ground::kLand,
          true},
    Theme{"sky",
          rgb(0x2277E8),
          rgb(0xD9EEFF),
          rgb(0xA8D2F7),
          kWhite,
          rgb(0xE0A95A),
          rgb(0xE0A95A),
          kWhite,
          rgb(0x3A86F0),
          cloud,
          {kUp, 0.8F},
          560,
          0,
          Theme::Ground::kClouds},
};

}  // namespace

const Theme& theme_named(std::string_view name) {
  return kThemes[find_named(kThemes, name).value_or(0)];
}

Colour surface_colour(const Theme& theme, std::string_view surface) {
  struct Known {
    std::string_view name;
    Colour colour;
  };
  const auto known = std::to_array<Known>({{"road", theme.road},
                                           {"verge", theme.verge},
                                           {"gravel", rgb(0x9C9484)},
                                           {"mud", rgb(0x7A5635)},
                                           {"sand", rgb(0xE3BE7C)},
                                           {"wet", rgb(0x3A5670)},
                                           {"planks", rgb(0xA9794A)},
                                           {"ice", rgb(0xA5DDF5)},
                                           {"snow", rgb(0xCFDDEA)},
                                           {"boost", rgb(0x28E0A0)},
                                           {"dust", rgb(0xCE8458)},
                                           {"rubble", rgb(0x8A8070)}});
  const auto index = find_named(known, surface);
  return index ? known[*index].colour : mix(theme.road, seat_colour(surface.size()), 0.4F);
}

}  // namespace hookline
