#include "play/art/walls.hpp"

#include <cmath>

#include "math/random.hpp"

namespace hookline {
namespace {

constexpr float kTallestSolid = 9;

// What a ball can bounce off, and a player still see through.
void paint_net(const Painter& painter, Vec3 from, Vec3 to, float height) {
  constexpr float kMesh = 6;
  const int posts = std::max(nearest_int(length(to - from) / kMesh), 1);
  for (int post = 0; post < posts; ++post) {
    const Vec3 foot = mix(from, to, static_cast<float>(post) / static_cast<float>(posts));
    painter.prism(foot, foot + kUp * height, 0.07F, 0.04F, 3, kWhite);
  }
  for (const float share : {0.33F, 0.66F, 1.0F})
    painter.prism(from + kUp * (height * share), to + kUp * (height * share), 0.05F, 0.05F, 3,
                  kWhite);
}

}  // namespace

void paint_wall(const Painter& painter, const WallStyle& style, std::array<Vec3, 4> corners,
                float along) {
  constexpr float kBoards = 2.5F;
  if (const float height = corners[3].y - corners[0].y; height > kTallestSolid) {
    corners[2] = corners[1] + kUp * kBoards;
    corners[3] = corners[0] + kUp * kBoards;
    paint_net(painter, corners[3], corners[2], height - kBoards);
  }
  const float size = greater(length(corners[1] - corners[0]), 0.01F);
  const auto at = [&](float metres, float up) {
    return mix(mix(corners[0], corners[1], metres / size),
               mix(corners[3], corners[2], metres / size), up);
  };
  float foot = 0;
  for (std::size_t index = 0; foot < 1 && index < style.bands.size(); ++index) {
    const WallStyle::Band& band = style.bands.at(index);
    const bool is_varied = style.is_motley || band.even.hex() != band.odd.hex();
    const float shift =
        along + (style.is_staggered ? static_cast<float>(index) * style.stretch / 2 : 0);
    int number = static_cast<int>(shift / style.stretch);
    for (float from = 0; from < size; ++number) {
      const float to =
          is_varied ? lesser(static_cast<float>(number + 1) * style.stretch - shift, size) : size;
      Colour colour = number % 2 == 0 ? band.even : band.odd;
      if (style.is_motley && index == 1)
        colour = seat_colour(Random{static_cast<std::uint64_t>(number)}.below(8)).shaded(0.85F);
      (band.glows ? painter.glowing() : painter)
          .quad(at(from, foot), at(to, foot), at(to, band.top), at(from, band.top), colour);
      from = greater(from, to);
    }
    foot = band.top;
  }
}

}  // namespace hookline
