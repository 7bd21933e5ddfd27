#include "track/artwork.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace hookline {
namespace {

void check_art_limit(std::size_t count, std::size_t limit, std::string_view what) {
  if (count > limit) refuse("the art has more ", what, " than the limit of ", limit);
}

}  // namespace

std::int32_t Artwork::add_image(Bytes file) {
  if (file.empty()) return -1;
  const auto index = static_cast<std::int32_t>(std::ranges::find(images, file) - images.begin());
  if (index < std::ssize(images)) return index;
  check_art_limit(bytes += file.size(), kMaxArtBytes, "bytes");
  check_art_limit(images.size() + 1, kMaxArtImages, "images");
  images.push_back(std::move(file));
  return index;
}

void Artwork::count_in(const Part& part) {
  bytes += part.vertices.size() * sizeof(Vertex) + part.corners.size() * sizeof(std::uint32_t);
  check_art_limit(bytes, kMaxArtBytes, "bytes");
  check_art_limit(++parts, kMaxArtParts, "parts");
}

std::size_t Artwork::triangles_in(std::uint32_t mesh) const {
  std::size_t count = 0;
  for (const Part& part : meshes[mesh]) count += part.corners.size() / 3;
  return count;
}

void Artwork::check() const {
  constexpr float kLargest = 1e9F;
  const auto is_sound = [&](const Part& part) {
    return part.corners.size() % 3 == 0 && part.image >= -1 && part.image < std::ssize(images) &&
           std::ranges::all_of(
               part.corners, [&](std::uint32_t corner) { return corner < part.vertices.size(); }) &&
           std::ranges::all_of(part.vertices, [&](const Vertex& vertex) {
             return within(vertex.position, kLargest) &&
                    within({vertex.place[0], vertex.place[1], 0}, kLargest);
           });
  };
  for (const Mesh& mesh : meshes) {
    if (!std::ranges::all_of(mesh, is_sound)) refuse("a mesh of the art is damaged");
  }
  std::size_t instances = 0;
  for (const Figure& figure : figures) {
    check_art_limit(instances += figure.instances.size(), kMaxArtInstances, "instances");
    std::size_t triangles = 0;
    for (const auto& [transform, mesh, is_wheel] : figure.instances) {
      const auto& [left, up, forward] = transform.axes;
      if (mesh >= meshes.size() || !within(left, kLargest) || !within(up, kLargest) ||
          !within(forward, kLargest) || !within(transform.origin, kLargest)) {
        refuse("an instance of the art is damaged");
      }
      // A part costs a call to draw, however small it is.
      check_art_limit(triangles += triangles_in(mesh) + meshes[mesh].size(),
                      figure.name.empty() ? kMaxTrackArtTriangles : kMaxVehicleArtTriangles,
                      "triangles");
    }
  }
}

}  // namespace hookline
