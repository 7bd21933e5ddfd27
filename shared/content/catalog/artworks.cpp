#include "catalog/artworks.hpp"

#include <map>

#include "gltf/gltf.hpp"

namespace hookline {
namespace {

// Reads each model once, however often it is placed.
class ArtBuilder {
 public:
  void place(const std::string& file, const Transform& placement) {
    if (!models_.contains(file)) models_[file] = add_gltf_art(file, art_);
    const Scene& model = models_[file];
    const std::vector decor = model.decor();
    const std::vector wheels = model.wheels();
    Artwork::Figure& figure = art_.figures.back();
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
      const Scene::Node& node = model.nodes[index];
      if (!node.mesh) continue;
      const auto mesh = static_cast<std::uint32_t>(*node.mesh);
      figure.instances.push_back({placement * node.transform, mesh, wheels[index] ? 1U : 0U});
      if (!decor[index]) figure.replaces += static_cast<std::uint32_t>(art_.triangles_in(mesh));
    }
  }

  Artwork finish() && {
    art_.check();
    return std::move(art_);
  }

  void begin_figure(const std::string& name) { art_.figures.push_back({name}); }

 private:
  Artwork art_;
  std::map<std::string, Scene> models_;
};

}  // namespace

Artwork track_artwork(std::span<const PiecePlan> pieces) {
  ArtBuilder builder;
  if (!pieces.empty()) builder.begin_figure("");
  for (const PiecePlan& piece : pieces) builder.place(piece.file, piece.placement);
  return std::move(builder).finish();
}

Artwork vehicle_artwork(const Tuning& tuning) {
  ArtBuilder builder;
  for (const VehicleSpec& vehicle : tuning.vehicles) {
    if (vehicle.look_file.empty()) continue;
    builder.begin_figure(vehicle.name);
    builder.place(vehicle.look_file, vehicle.look_placement);
  }
  return std::move(builder).finish();
}

}  // namespace hookline
