#include "track/assembly.hpp"

#include <algorithm>
#include <map>

#include "base/named.hpp"
#include "base/naming.hpp"
#include "track/mesh_slicer.hpp"
#include "track/road_mesh.hpp"

namespace hookline {
namespace {

// A model, with what all of its placements share.
struct KitModel {
  Scene model;
  std::vector<const Scene::Node*> solids;
  std::vector<Marker> markers;
  std::vector<std::optional<std::uint16_t>> surfaces;  // by material
};

// The surface that a material's name is, or else the last one that it has as a word.
std::optional<std::uint16_t> surface_for(const std::string& material,
                                         const std::vector<Surface>& surfaces) {
  std::optional index = find_named(surfaces, material);
  const std::vector words = words_of(material);
  for (std::size_t i = surfaces.size(); !index && i-- > 0;) {
    if (std::ranges::count(words, surfaces[i].name) != 0) index = i;
  }
  if (index) return static_cast<std::uint16_t>(*index);
  return std::ranges::count(words, "grass") != 0 ? std::optional(kVergeSurface) : std::nullopt;
}

void check_total(std::size_t count, std::size_t limit, std::string_view what) {
  if (count > limit) refuse("the track has more ", what, " than the limit of ", limit);
}

Vec3 placed(const Transform& transform, Vec3 point, const std::string& node) {
  const Vec3 place = transform(point);
  if (!within(place, kMaxCoordinate)) {
    refuse("the node ", in_quotes(node), " reaches more than ", kMaxCoordinate,
           " m from the origin; scale the track down");
  }
  return place;
}

// A piece can be driven either way, so its markers run from the end nearer to the piece before.
std::vector<Waypoint> joined(std::vector<std::vector<Waypoint>> stretches) {
  const auto gap = [](const Waypoint& point, const std::vector<Waypoint>& stretch) {
    return lesser(length2(point.position - stretch.front().position),
                  length2(point.position - stretch.back().position));
  };
  std::vector<Waypoint> route;
  for (std::vector<Waypoint>& stretch : stretches) {
    const bool is_backwards =
        route.empty() ? stretches.size() > 1 &&
                            gap(stretch.front(), stretches[1]) < gap(stretch.back(), stretches[1])
                      : gap(stretch.back(), {route.back()}) < gap(stretch.front(), {route.back()});
    if (is_backwards) std::reverse(stretch.begin(), stretch.end());
    route.insert(route.end(), stretch.begin(), stretch.end());
  }
  return route;
}

class Assembler {
 public:
  Assembler(Track& track, const StagePlan& plan) : track_(track), plan_(plan) {}

  // Apart from placing, so that too much is refused before any of it is built.
  void load(const PiecePlan& piece, const ModelReader& read_model) {
    const auto [entry, is_new] = kit_.try_emplace(piece.file);
    KitModel& kit = entry->second;
    if (is_new) {
      kit.model = read_model(piece.file);
      kit.markers = markers_in(kit.model);
      const std::vector decor = kit.model.decor();
      for (std::size_t i = 0; i < decor.size(); ++i) {
        if (kit.model.nodes[i].mesh && !decor[i]) kit.solids.push_back(&kit.model.nodes[i]);
      }
      for (const std::string& material : kit.model.materials) {
        kit.surfaces.push_back(surface_for(material, track_.surfaces));
      }
    }
    for (const Scene::Node* node : kit.solids) {
      triangles_ += kit.model.meshes[*node->mesh].triangles.size();
    }
    check_total(triangles_, kMaxTriangles, "triangles");
    check_total(nodes_ += kit.model.nodes.size(), kMaxModelNodes, "nodes");
    check_total(markers_ += kit.markers.size(), kMaxMarkers, "markers");
  }

  void place(const PiecePlan& piece) {
    const KitModel& kit = kit_.at(piece.file);
    const std::size_t first_vertex = track_.vertices.size();
    track_.triangles.reserve(triangles_);
    for (const Scene::Node* node : kit.solids) add_mesh(piece, kit, *node);

    std::vector<Waypoint> stretch;
    for (Marker marker : kit.markers) {
      marker.position = placed(piece.placement, marker.position, marker.name);
      marker.axes = (piece.placement * Transform{marker.axes}).axes;
      marker.origin = text(piece.origin, ": the node ", in_quotes(marker.name));
      if (marker.kind == Marker::kRoute) {
        stretch.push_back({marker.origin, marker.name, marker.position, {}, plan_.width});
      }
      assembly_.markers.push_back(std::move(marker));
    }
    if (stretch.empty() && track_.vertices.size() > first_vertex) {
      Vec3 middle = Box::around(std::span(track_.vertices).subspan(first_vertex)).middle();
      middle.y = piece.placement.origin.y;
      stretch.push_back({piece.origin, "", middle, {}, plan_.width});
    }
    if (!piece.is_road || stretch.empty()) return;
    Waypoint& middle = stretch[stretch.size() / 2];
    if (!piece.name.empty()) middle.name = piece.name;
    middle.anchor = piece.anchor;
    stretches_.push_back(std::move(stretch));
  }

  Assembly finish() && {
    if (track_.triangles.empty()) refuse("there are no triangles to drive on");
    assembly_.route = joined(std::move(stretches_));
    return std::move(assembly_);
  }

 private:
  void add_mesh(const PiecePlan& piece, const KitModel& kit, const Scene::Node& node) {
    const Scene::Mesh& mesh = kit.model.meshes[*node.mesh];
    const Transform transform = piece.placement * node.transform;
    const auto first = static_cast<std::uint32_t>(track_.vertices.size());
    for (const Vec3 vertex : mesh.vertices) {
      track_.vertices.push_back(placed(transform, vertex, node.name));
    }
    for (Triangle triangle : mesh.triangles) {
      for (std::uint32_t& corner : triangle.corners) corner += first;
      if (transform.mirrors()) std::swap(triangle.corners[1], triangle.corners[2]);
      const auto at = [&](int corner) { return track_.vertices[triangle.corners[corner]]; };
      const auto named = triangle.surface == kNone ? std::nullopt : kit.surfaces[triangle.surface];
      triangle.surface = is_steep(cross(at(1) - at(0), at(2) - at(0)))
                             ? named.value_or(kWallSurface)
                             : piece.surface.value_or(named.value_or(kRoadSurface));
      track_.triangles.push_back(triangle);
    }
  }

  Track& track_;
  const StagePlan& plan_;
  std::map<std::string, KitModel> kit_;
  std::size_t triangles_ = 0;
  std::size_t nodes_ = 0;
  std::size_t markers_ = 0;
  std::vector<std::vector<Waypoint>> stretches_;
  Assembly assembly_;
};

}  // namespace

Assembly assemble(Track& track, const StagePlan& plan, const ModelReader& read_model) {
  Assembler assembler(track, plan);
  for (const PiecePlan& piece : plan.pieces) {
    naming(piece.origin, [&] { assembler.load(piece, read_model); });
  }
  for (const PiecePlan& piece : plan.pieces) naming(piece.origin, [&] { assembler.place(piece); });
  return std::move(assembler).finish();
}

}  // namespace hookline
