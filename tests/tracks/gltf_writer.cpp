#include "tracks/gltf_writer.hpp"

#include "base/error.hpp"
#include "track/road_mesh.hpp"

namespace hookline::test {

int GltfWriter::add(const std::string& list, const std::string& members) {
  lists_[list].push_back(text("{", members, "}"));
  return static_cast<int>(lists_[list].size()) - 1;
}

int GltfWriter::view_of(ByteSpan bytes, const std::string& more) {
  const std::size_t start = buffer_.size();
  buffer_.append(bytes.begin(), bytes.end());
  buffer_.resize((buffer_.size() + 3) / 4 * 4);
  return add("bufferViews",
             text(R"("buffer":0,"byteOffset":)", start, R"(,"byteLength":)", bytes.size(), more));
}

int GltfWriter::positions(const std::vector<Vec3>& points) {
  return add("accessors", text(R"("type":"VEC3","componentType":5126,"count":)", points.size(),
                               R"(,"bufferView":)", view(points)));
}

int GltfWriter::indices(const std::vector<std::uint32_t>& corners) {
  return add("accessors", text(R"("type":"SCALAR","componentType":5125,"count":)", corners.size(),
                               R"(,"bufferView":)", view(corners)));
}

int GltfWriter::solid(const std::string& name, const Track& mesh, const std::string& more) {
  const int points = positions(mesh.vertices);
  std::map<std::uint16_t, std::vector<std::uint32_t>> by_surface;
  for (const Triangle& triangle : mesh.triangles) {
    std::vector<std::uint32_t>& corners = by_surface[triangle.surface];
    corners.insert(corners.end(), triangle.corners.begin(), triangle.corners.end());
  }
  std::vector<std::string> primitives;
  for (const auto& [surface, corners] : by_surface) {
    const std::string material = mesh.surfaces.empty() ? "Paint" : mesh.surfaces[surface].name;
    primitives.push_back(text(R"({"attributes":{"POSITION":)", points, R"(},"indices":)",
                              indices(corners), R"(,"material":)",
                              add("materials", text(R"("name":")", material, ".001\"")), "}"));
  }
  const int index = add("meshes", text(R"("primitives":[)", names_of(primitives), "]"));
  return add("nodes", text(R"("name":")", name, R"(","mesh":)", index, more));
}

int GltfWriter::box(const std::string& name, Vec3 foot, Vec3 size) {
  Track mesh;
  add_block(mesh, {foot}, size);
  for (Vec3& vertex : mesh.vertices) vertex.y = greater(vertex.y, foot.y);
  return solid(name, mesh);
}

int GltfWriter::empty(const std::string& name, Vec3 place) {
  return add("nodes", text(R"("name":")", name, R"(","translation":[)", place.x, ",", place.y, ",",
                           place.z, "]"));
}

std::string GltfWriter::gltf(const std::string& uri) const {
  std::string json = text("{", top_level, R"("asset":{"version":"2.0"})");
  for (const auto& [list, entries] : lists_) {
    json += text(",\"", list, "\":[", names_of(entries), "]");
  }
  return text(json, R"(,"buffers":[{"byteLength":)", buffer_.size(),
              uri.empty() ? "" : text(R"(,"uri":")", uri, "\""), "}]}");
}

std::string GltfWriter::glb() const {
  const auto word = [](std::size_t value) {
    const auto narrow = static_cast<std::uint32_t>(value);
    return std::string(reinterpret_cast<const char*>(&narrow), sizeof narrow);
  };
  std::string json = gltf("");
  json.resize((json.size() + 3) / 4 * 4, ' ');
  return text("glTF", word(2), word(28 + json.size() + buffer_.size()), word(json.size()), "JSON",
              json, word(buffer_.size()), std::string("BIN\0", 4), buffer_);
}

GltfWriter export_track(const Track& track, std::size_t step) {
  GltfWriter writer;
  writer.solid("Circuit", track);
  for (std::size_t i = 0; i < track.route.size(); i += step) {
    writer.empty(i == 0 ? "Route" : text("Route.", i), track.route[i].position);
  }
  return writer;
}

GltfWriter small_truck() {
  GltfWriter writer;
  writer.box("Body", {0, 0.4F, 1}, {2, 0.5F, 4});
  writer.box("Cab", {0, 0.9F, 1.5F}, {1.6F, 0.6F, 1});
  writer.box("Aerial_decor", {0, 1.5F, 1.5F}, {0.1F, 3, 0.1F});
  for (const float z : {-0.2F, 2.3F}) {
    for (const float x : {-0.9F, 0.9F}) writer.box("Wheel", {x, 0, z}, {0.3F, 0.7F, 0.7F});
  }
  return writer;
}

}  // namespace hookline::test
