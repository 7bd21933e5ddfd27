#include "gltf/gltf.hpp"

#include <tiny_gltf.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "base/naming.hpp"
#include "gltf/gltf_accessors.hpp"

namespace hookline {
namespace {

constexpr std::size_t kMaxModelVertices = 3 * kMaxTriangles;

tinygltf::Model parse_geometry(const std::string& json) {
  tinygltf::Model gltf;
  std::string error;
  std::string warning;
  if (!tinygltf::TinyGLTF().LoadASCIIFromString(&gltf, &error, &warning, json.data(),
                                                static_cast<unsigned>(json.size()), "")) {
    refuse("this is not valid glTF: ", printable(error.substr(0, error.find('\n')).substr(0, 200)));
  }
  for (tinygltf::Mesh& mesh : gltf.meshes) {
    for (tinygltf::Primitive& primitive : mesh.primitives) {
      const auto indices = primitive.attributes.find(GltfFile::kIndices);
      if (indices != primitive.attributes.end()) primitive.indices = indices->second;
    }
  }
  return gltf;
}

Vec3 vector_at(const std::vector<double>& numbers, std::size_t first) {
  return {static_cast<float>(numbers[first]), static_cast<float>(numbers[first + 1]),
          static_cast<float>(numbers[first + 2])};
}

Transform transform_of(const tinygltf::Node& node) {
  if (const std::vector<double>& m = node.matrix; !m.empty()) {
    return {{vector_at(m, 0), vector_at(m, 4), vector_at(m, 8)}, vector_at(m, 12)};
  }
  Basis axes;
  if (!node.rotation.empty()) {
    const Vec3 axis = vector_at(node.rotation, 0);
    axes = basis_of(unit(Quat{axis.x, axis.y, axis.z, static_cast<float>(node.rotation[3])}));
  }
  const Vec3 scale = node.scale.empty() ? Vec3{1, 1, 1} : vector_at(node.scale, 0);
  return {{axes.left * scale.x, axes.up * scale.y, axes.forward * scale.z},
          node.translation.empty() ? Vec3{} : vector_at(node.translation, 0)};
}

std::string label_of(std::string_view list, std::size_t index, const std::string& name) {
  return text(list, "[", index, "]", name.empty() ? "" : text(" (", in_quotes(name), ")"));
}

// Each node's parent, or -1. Refuses nodes that do not form trees.
std::vector<int> parents_of(const std::vector<tinygltf::Node>& nodes) {
  std::vector<int> parents(nodes.size(), -1);
  const auto label = [&](int node) { return label_of("nodes", node, nodes[node].name); };
  for (int node = 0; node < std::ssize(nodes); ++node) {
    for (const int child : nodes[node].children) {
      if (parents[child] >= 0) {
        refuse(label(child), " is a child of both ", label(parents[child]), " and ", label(node),
               "; nodes must form trees, without sharing or cycles");
      }
      parents[child] = node;
    }
  }
  std::vector<int> reached_from(nodes.size(), -1);
  for (int first = 0; first < std::ssize(nodes); ++first) {
    int node = first;
    for (; node >= 0 && reached_from[node] < 0; node = parents[node]) reached_from[node] = first;
    if (node >= 0 && reached_from[node] == first) {
      refuse(label(node), " is in a cycle: it is its own ancestor");
    }
  }
  return parents;
}

std::vector<Scene::Node> scene_nodes(const tinygltf::Model& gltf) {
  const std::vector parents = parents_of(gltf.nodes);
  std::vector<int> sources;  // of the nodes so far
  std::vector<Scene::Node> nodes;
  const auto add = [&](int index, std::optional<std::size_t> parent) {
    const tinygltf::Node& node = gltf.nodes[index];
    const Transform own = transform_of(node);
    nodes.push_back({node.name, parent ? nodes[*parent].transform * own : own, parent,
                     node.mesh < 0 ? std::nullopt : std::optional<std::size_t>(node.mesh),
                     !node.children.empty()});
    sources.push_back(index);
  };
  std::set<int> listed;
  if (!gltf.scenes.empty()) {
    const std::vector<int>& roots = gltf.scenes[std::max(gltf.defaultScene, 0)].nodes;
    listed.insert(roots.begin(), roots.end());
  }
  for (int node = 0; node < std::ssize(parents); ++node) {
    if (parents[node] < 0 && (gltf.scenes.empty() || listed.contains(node))) {
      add(node, std::nullopt);
    }
  }
  for (std::size_t parent = 0; parent < nodes.size(); ++parent) {
    for (const int child : gltf.nodes[sources[parent]].children) add(child, parent);
  }
  for (const int node : sources) listed.erase(node);
  if (!listed.empty()) {
    refuse(label_of("nodes", *listed.begin(), gltf.nodes[*listed.begin()].name),
           " is a root of the scene, but has a parent");
  }
  return nodes;
}

// The accessor of a primitive's positions, or -1 if it has none or is made of points or lines.
int positions_of(const tinygltf::Primitive& primitive) {
  const auto found = primitive.attributes.find("POSITION");
  return found == primitive.attributes.end() || primitive.mode < TINYGLTF_MODE_TRIANGLES
             ? -1
             : found->second;
}

std::size_t triangles_in(int mode, std::size_t corners) {
  return mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

// From the counts alone, before any data is read. A mesh counts once for each node that has it.
void check_model_size(const tinygltf::Model& gltf, const std::vector<std::size_t>& uses) {
  std::size_t triangles = 0;
  std::size_t vertices = 0;
  for (std::size_t mesh = 0; mesh < uses.size(); ++mesh) {
    std::set<int> counted;
    for (const tinygltf::Primitive& primitive : gltf.meshes[mesh].primitives) {
      const int positions = positions_of(primitive);
      if (positions < 0 || uses[mesh] == 0) continue;
      const int corners = primitive.indices < 0 ? positions : primitive.indices;
      triangles += uses[mesh] * triangles_in(primitive.mode, gltf.accessors[corners].count);
      if (counted.insert(positions).second) vertices += gltf.accessors[positions].count;
      if (triangles > kMaxTriangles) {
        refuse("the model has more triangles than the limit of ", kMaxTriangles);
      }
      if (vertices > kMaxModelVertices) {
        refuse("the model has more vertices than the limit of ", kMaxModelVertices);
      }
    }
  }
}

// Exporters repeat a vertex for each normal and texture place that it has. Joining those, and
// dropping unused ones, makes a track a fraction of the size to record and send.
void weld(Scene::Mesh& mesh) {
  constexpr std::uint32_t kEmpty = UINT32_MAX;
  std::vector<std::uint32_t> table(std::bit_ceil(2 * mesh.vertices.size() + 1), kEmpty);
  std::vector<std::uint32_t> welded_as(mesh.vertices.size(), kEmpty);
  std::vector<Vec3> welded;
  const auto find_or_add = [&](Vec3 vertex) {
    std::size_t slot = checksum(bytes_of(std::span(&vertex, 1))) & (table.size() - 1);
    while (table[slot] != kEmpty && welded[table[slot]] != vertex) {
      slot = (slot + 1) & (table.size() - 1);
    }
    if (table[slot] == kEmpty) {
      table[slot] = static_cast<std::uint32_t>(welded.size());
      welded.push_back(vertex);
    }
    return table[slot];
  };
  for (Triangle& triangle : mesh.triangles) {
    for (std::uint32_t& corner : triangle.corners) {
      // Adding zero turns -0 into 0.
      if (welded_as[corner] == kEmpty) {
        welded_as[corner] = find_or_add(mesh.vertices[corner] + Vec3{});
      }
      corner = welded_as[corner];
    }
  }
  mesh.vertices = std::move(welded);
}

std::array<std::size_t, 3> corners_of_triangle(int mode, std::size_t i) {
  if (mode == TINYGLTF_MODE_TRIANGLE_FAN) return {i + 1, i + 2, 0};
  return {i, i + 1 + i % 2, i + 2 - i % 2};
}

// Three for each triangle.
std::vector<std::uint32_t> corners_of(const tinygltf::Primitive& primitive, std::size_t vertices,
                                      GltfAccessors& accessors) {
  std::vector<std::uint32_t> indices(primitive.indices < 0 ? vertices : 0);
  std::iota(indices.begin(), indices.end(), 0);
  if (primitive.indices >= 0) indices = accessors.indices(primitive.indices);
  if (primitive.mode == TINYGLTF_MODE_TRIANGLES && indices.size() % 3 != 0) {
    refuse(indices.size(), " corners do not make whole triangles");
  }
  for (const std::uint32_t index : indices) {
    if (index >= vertices) {
      refuse("accessors[", primitive.indices, "] has the vertex index ", index, ", but there are ",
             vertices, " vertices");
    }
  }
  if (primitive.mode == TINYGLTF_MODE_TRIANGLES) return indices;
  std::vector<std::uint32_t> corners;
  for (std::size_t i = 0; i < triangles_in(primitive.mode, indices.size()); ++i) {
    for (const std::size_t corner : corners_of_triangle(primitive.mode, i))
      corners.push_back(indices[corner]);
  }
  return corners;
}

Scene::Mesh read_mesh(const tinygltf::Model& gltf, const tinygltf::Mesh& source,
                      GltfAccessors& accessors) {
  Scene::Mesh mesh;
  std::map<int, std::size_t> first_vertex;  // by accessor, which primitives may share
  for (const tinygltf::Primitive& primitive : source.primitives) {
    const int positions = positions_of(primitive);
    if (positions < 0) continue;
    if (first_vertex.emplace(positions, mesh.vertices.size()).second) {
      const std::vector vertices = accessors.positions(positions);
      mesh.vertices.insert(mesh.vertices.end(), vertices.begin(), vertices.end());
    }
    const std::vector corners = corners_of(primitive, gltf.accessors[positions].count, accessors);
    const auto first = static_cast<std::uint32_t>(first_vertex[positions]);
    for (std::size_t i = 0; i < corners.size(); i += 3) {
      mesh.triangles.push_back(
          {{first + corners[i], first + corners[i + 1], first + corners[i + 2]},
           primitive.material < 0 ? kNone : static_cast<std::uint16_t>(primitive.material)});
    }
  }
  weld(mesh);
  return mesh;
}

// glTF's colours are linear, and a screen's are nearly their square roots.
std::uint8_t screen_value(float linear) {
  return static_cast<std::uint8_t>(255 * std::pow(linear > 0 ? lesser(linear, 1) : 0, 1 / 2.2F));
}

Artwork::Part read_part(const tinygltf::Model& gltf, const tinygltf::Primitive& primitive,
                        const GltfPaint& paint, std::int32_t image, GltfAccessors& accessors) {
  const std::vector positions = accessors.positions(positions_of(primitive));
  const auto attribute = [&](const std::string& name) {
    const auto found = primitive.attributes.find(name);
    const bool fits = found != primitive.attributes.end() && found->second >= 0 &&
                      found->second < std::ssize(gltf.accessors) &&
                      gltf.accessors[found->second].count == positions.size();
    return fits ? accessors.vectors(found->second) : std::vector<GltfAccessors::Vector>{};
  };
  const std::vector places = attribute(text("TEXCOORD_", paint.coordinates));
  const std::vector colours = attribute("COLOR_0");
  Artwork::Part part{.corners = corners_of(primitive, positions.size(), accessors),
                     .image = places.empty() ? -1 : image};
  for (std::size_t i = 0; i < positions.size(); ++i) {
    Artwork::Vertex& vertex = part.vertices.emplace_back(Artwork::Vertex{positions[i]});
    if (!places.empty()) vertex.place = paint.place_for(places[i][0], places[i][1]);
    for (std::size_t channel = 0; channel < 3; ++channel) {
      vertex.colour.at(channel) =
          screen_value(paint.colour.at(channel) * (colours.empty() ? 1 : colours[i].at(channel)));
    }
  }
  return part;
}

std::vector<std::size_t> uses_of_meshes(const tinygltf::Model& gltf, const Scene& model) {
  std::vector<std::size_t> uses(gltf.meshes.size());
  for (const Scene::Node& node : model.nodes) {
    if (node.mesh) ++uses[*node.mesh];
  }
  check_model_size(gltf, uses);
  return uses;
}

}  // namespace

Scene add_gltf_art(const std::filesystem::path& file, Artwork& art) {
  return naming(printable(file.string()), [&] {
    const GltfFile screened(file, GltfFile::kWithLooks);
    const tinygltf::Model gltf = parse_geometry(screened.geometry_json);
    Scene model{.nodes = scene_nodes(gltf)};
    const std::vector uses = uses_of_meshes(gltf, model);
    GltfAccessors accessors(gltf, screened);
    std::map<int, std::int32_t> images{{-1, -1}};
    for (Scene::Node& node : model.nodes) {
      if (node.mesh) *node.mesh += art.meshes.size();
    }
    for (std::size_t index = 0; index < uses.size(); ++index) {
      Artwork::Mesh& mesh = art.meshes.emplace_back();
      for (const tinygltf::Primitive& primitive : gltf.meshes[index].primitives) {
        if (uses[index] == 0 || positions_of(primitive) < 0) continue;
        const GltfPaint paint =
            primitive.material < 0 ? GltfPaint{} : screened.paints[primitive.material];
        if (!images.contains(paint.image))
          images[paint.image] = art.add_image(accessors.image(paint.image));
        mesh.push_back(read_part(gltf, primitive, paint, images[paint.image], accessors));
        art.count_in(mesh.back());
      }
    }
    return model;
  });
}

Scene read_gltf(const std::filesystem::path& file) {
  return naming(printable(file.string()), [&] {
    const GltfFile screened(file);
    const tinygltf::Model gltf = parse_geometry(screened.geometry_json);
    Scene model{.nodes = scene_nodes(gltf), .materials = screened.materials};
    const std::vector uses = uses_of_meshes(gltf, model);
    GltfAccessors accessors(gltf, screened);
    model.meshes.resize(uses.size());
    for (std::size_t i = 0; i < uses.size(); ++i) {
      if (uses[i] == 0) continue;
      model.meshes[i] = naming(label_of("meshes", i, gltf.meshes[i].name),
                               [&] { return read_mesh(gltf, gltf.meshes[i], accessors); });
    }
    return model;
  });
}

}  // namespace hookline
