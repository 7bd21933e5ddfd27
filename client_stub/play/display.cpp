#include "play/display.hpp"

#include "base/named.hpp"

namespace hookline {

Figures::Figures(std::shared_ptr<const Artwork> source) : art(std::move(source)) {
  for (const Artwork::Mesh& mesh : art->meshes) {
    std::vector<Vec3> points;
    for (const Artwork::Part& part : mesh) {
      for (const Artwork::Vertex& vertex : part.vertices) points.push_back(vertex.position);
    }
    boxes.push_back(points.empty() ? Box{} : Box::around(points));
  }
}

const Artwork::Figure* Figures::named(std::string_view name) const {
  const std::optional index = find_named(art->figures, name);
  return index && !art->figures[*index].instances.empty() ? &art->figures[*index] : nullptr;
}

Box Figures::box_of(const Artwork::Figure& figure) const {
  std::vector<Vec3> points;
  for (const Artwork::Instance& instance : figure.instances) {
    const auto [low, high] = boxes[instance.mesh];
    for (int corner = 0; corner < 8; ++corner) {
      points.push_back(instance.transform({(corner & 1) != 0 ? low.x : high.x,
                                           (corner & 2) != 0 ? low.y : high.y,
                                           (corner & 4) != 0 ? low.z : high.z}));
    }
  }
  return Box::around(points);
}

Display::Display(ImVec2 size) : size_(size) {
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
}

Display::~Display() { ImGui::DestroyContext(); }

}  // namespace hookline
