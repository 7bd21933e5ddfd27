#include "support/shapes.hpp"

#include <utility>

#include "base/error.hpp"
#include "math/random.hpp"
#include "math/trig.hpp"
#include "track/rounded_path.hpp"

namespace hookline::test {
namespace {

std::vector<CentrePoint> with_noise(std::vector<CentrePoint> line) {
  Random random{7};
  for (CentrePoint& point : line) {
    point.x += random.between(-0.3F, 0.3F);
    point.y += random.between(-0.3F, 0.3F);
    point.left_width += random.between(-1.5F, 1.5F);
  }
  return line;
}

std::vector<CentrePoint> trefoil() {
  constexpr int kPoints = 400;
  std::vector<CentrePoint> line;
  for (int i = 0; i < kPoints; ++i) {
    const float t = 2 * kPi * static_cast<float>(i) / kPoints;
    line.push_back({80 * (sine(t) + 2 * sine(2 * t)), 80 * (cosine(t) - 2 * cosine(2 * t)), 6, 6});
  }
  return line;
}

}  // namespace

std::vector<CentrePoint> survey(const std::vector<Corner>& corners, float width) {
  std::vector<Waypoint> waypoints;
  waypoints.reserve(corners.size());
  for (const Corner& corner : corners) {
    waypoints.push_back(
        {.position = {corner.x, 0, -corner.y}, .radius = corner.radius, .width = width});
  }
  Ribbon ribbon = round_off(waypoints, true, {}).ribbon;
  std::vector<CentrePoint> line;
  for (int i = 0; i < ribbon.size() * 4 / 5; ++i) {
    const Vec3 point = ribbon.point(static_cast<float>(i) * 1.25F, 0);
    line.push_back({point.x, -point.z, width / 2, width / 2});
  }
  return line;
}

std::string csv_of(const std::vector<CentrePoint>& centre_line) {
  std::string csv = "# x_m,y_m,w_tr_right_m,w_tr_left_m\n";
  for (const CentrePoint& point : centre_line) {
    csv += text(point.x, ",", point.y, ",", point.right_width, ",", point.left_width, "\n");
  }
  return csv;
}

std::vector<CentrePoint> grand_prix() {
  return survey({{0, 0, 1},
                 {450, 0, 18},
                 {470, 45, 22},
                 {800, 90, 150},
                 {850, 500, 70},
                 {600, 520, 45},
                 {560, 300, 60},
                 {250, 330, 200},
                 {-100, 600, 16},
                 {-135, 570, 16},
                 {-120, 280, 90},
                 {-520, 220, 80},
                 {-500, 0, 110}},
                11);
}

std::vector<CentrePoint> small_oval() {
  return survey({{0, 0, 1}, {110, 0, 40}, {110, 90, 40}, {-110, 90, 40}, {-110, 0, 40}}, 16);
}

Track finely_meshed(Track track, std::size_t triangles) {
  std::uint32_t cuts = 1;
  while (track.triangles.size() * cuts * cuts < triangles) ++cuts;
  const std::vector coarse = std::exchange(track.vertices, {});
  for (Triangle piece : std::exchange(track.triangles, {})) {
    const Vec3 corner = coarse[piece.corners[0]];
    const Vec3 down = (coarse[piece.corners[1]] - corner) * (1 / static_cast<float>(cuts));
    const Vec3 along =
        (coarse[piece.corners[2]] - coarse[piece.corners[1]]) * (1 / static_cast<float>(cuts));
    for (std::uint32_t row = 0; row <= cuts; ++row) {
      for (std::uint32_t column = 0; column <= row; ++column) {
        const auto here = static_cast<std::uint32_t>(track.vertices.size());
        const Vec3 point =
            corner + down * static_cast<float>(row) + along * static_cast<float>(column);
        track.vertices.push_back(point + kUp * (0.005F * sine(point.x) * sine(point.z)));
        if (column == 0) continue;
        piece.corners = {here - row - 1, here - 1, here};
        track.triangles.push_back(piece);
        piece.corners = {here - row - 1, here, here - row};
        if (column < row) track.triangles.push_back(piece);
      }
    }
  }
  return track;
}

std::vector<Shape> awkward_shapes() {
  return {
      {"hairpin of 5 m radius", survey({{0, 0, 1},
                                        {300, 0, 5},
                                        {300, 10, 5},
                                        {100, 10, 30},
                                        {60, 150, 40},
                                        {-200, 150, 50},
                                        {-200, 0, 50}},
                                       14)},
      {"overlapping straights", survey({{0, 0, 1},
                                        {250, 0, 60},
                                        {330, -35, 20},
                                        {330, 45, 20},
                                        {250, 8, 60},
                                        {-200, 8, 60},
                                        {-280, 45, 20},
                                        {-280, -35, 20},
                                        {-200, 0, 60}},
                                       13)},
      {"figure of eight", survey({{-100, -100, 1},
                                  {150, 150, 60},
                                  {300, 0, 60},
                                  {150, -150, 60},
                                  {-150, 150, 60},
                                  {-300, 0, 60},
                                  {-150, -150, 60}},
                                 12)},
      {"shallow crossing",
       survey({{0, 0, 1}, {400, 50, 30}, {400, -50, 30}, {-400, 50, 30}, {-400, -50, 30}}, 12)},
      {"tight loop", survey({{0, 0, 1},
                             {200, 0, 22},
                             {200, 50, 22},
                             {150, 50, 22},
                             {150, -150, 40},
                             {-200, -150, 50},
                             {-200, 0, 50}},
                            12)},
      {"square street corners", survey({{0, 0, 1},
                                        {150, 0, 2},
                                        {150, 60, 2},
                                        {190, 60, 2},
                                        {190, 160, 2},
                                        {-150, 160, 2},
                                        {-150, 0, 2}},
                                       8)},
      {"trefoil", trefoil()},
      {"noisy survey", with_noise(small_oval())},
  };
}

}  // namespace hookline::test
