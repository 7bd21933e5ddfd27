#include "gltf/gltf.hpp"

#include <catch2/catch.hpp>

#include "base/error.hpp"
#include "support/scratch.hpp"
#include "support/text.hpp"
#include "tracks/gltf_writer.hpp"

namespace hookline::test {
namespace {

using Catch::Contains;
using Corners = std::vector<Vec3>;

const Corners square_corners{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {1, 0, 1}};
const Corners square_triangles{{0, 0, 0}, {0, 0, 1}, {1, 0, 0}, {0, 0, 1}, {1, 0, 1}, {1, 0, 0}};

// Three for each triangle, in the model's frame.
Corners corners_in(const std::string& file) {
  const Scene model = read_gltf(file);
  Corners corners;
  for (const Scene::Node& node : model.nodes) {
    if (!node.mesh) continue;
    const Scene::Mesh& mesh = model.meshes[*node.mesh];
    for (const Triangle& triangle : mesh.triangles) {
      for (const auto corner : triangle.corners) {
        corners.push_back(node.transform(mesh.vertices[corner]));
      }
    }
  }
  return corners;
}

Corners corners_in(const GltfWriter& writer) {
  return corners_in(Scratch().write("m.glb", writer.glb()));
}

// Accessor 0 must be its positions.
void add_primitive(GltfWriter& writer, const std::string& more) {
  writer.add("meshes",
             text(R"("name":"Quad","primitives":[{"attributes":{"POSITION":0})", more, "}]"));
  writer.add("nodes", R"("name":"Floor","mesh":0)");
}

GltfWriter square_model() {
  GltfWriter writer;
  writer.positions(square_corners);
  add_primitive(writer, text(R"(,"indices":)", writer.indices({0, 1, 2, 1, 3, 2})));
  return writer;
}

template <class Index>
Corners square_indexed_by(int component_type) {
  GltfWriter writer;
  writer.positions(square_corners);
  writer.add("accessors", text(R"("type":"SCALAR","count":6,"componentType":)", component_type,
                               R"(,"bufferView":)", writer.view<Index>({0, 1, 2, 1, 3, 2})));
  add_primitive(writer, R"(,"indices":1)");
  return corners_in(writer);
}

}  // namespace

TEST_CASE("indices of every width, strips, fans and plain lists give the same triangles") {
  CHECK(square_indexed_by<std::uint8_t>(5121) == square_triangles);
  CHECK(square_indexed_by<std::uint16_t>(5123) == square_triangles);
  CHECK(square_indexed_by<std::uint32_t>(5125) == square_triangles);
  const auto unindexed = [](const Corners& points, int mode) {
    GltfWriter writer;
    writer.positions(points);
    add_primitive(writer, text(R"(,"mode":)", mode));
    return corners_in(writer);
  };
  CHECK(unindexed(square_triangles, 4) == square_triangles);
  CHECK(unindexed(square_corners, 5) == square_triangles);
  CHECK(unindexed({{1, 0, 0}, {0, 0, 0}, {0, 0, 1}, {1, 0, 1}}, 6) == square_triangles);
  CHECK(unindexed(square_corners, 1).empty());
}

TEST_CASE("interleaved, quantised and sparse positions load") {
  GltfWriter writer;
  const std::string accessor = R"("type":"VEC3","count":4,)";
  SECTION("interleaved, after an offset") {
    writer.view<float>({7});
    writer.view<float>({9, 9, 0, 0, 0, 9, 9, 0, 0, 1, 9, 9, 1, 0, 0, 9, 9, 1, 0, 1},
                       R"(,"byteStride":20)");
    writer.add("accessors", accessor + R"("componentType":5126,"bufferView":1,"byteOffset":8)");
  }
  SECTION("quantised") {
    writer.top_level = R"("extensionsRequired":["KHR_mesh_quantization"],)";
    writer.view<std::int8_t>({0, 0, 0, 9, 0, 0, 127, 9, 127, 0, 0, 9, 127, 0, 127, 9},
                             R"(,"byteStride":4)");
    writer.add("accessors", accessor + R"("componentType":5120,"normalized":true,"bufferView":0)");
  }
  SECTION("sparse") {
    writer.view<std::uint16_t>({1, 2, 3});
    writer.view<float>({0, 0, 1, 1, 0, 0, 1, 0, 1});
    writer.add("accessors", accessor + R"("componentType":5126,"sparse":{"count":3,
        "indices":{"bufferView":0,"componentType":5123},"values":{"bufferView":1}})");
  }
  add_primitive(writer, R"(,"mode":5)");
  CHECK(corners_in(writer) == square_triangles);
}

TEST_CASE("indices may be sparse, and a whole number may be written with a point") {
  GltfWriter writer;
  writer.positions(square_corners);
  writer.view<std::uint16_t>({0, 1, 2, 0, 0, 2});
  writer.view<std::uint16_t>({3, 4});
  writer.view<std::uint16_t>({1, 3});
  writer.add("accessors", R"("bufferView":1.0,"type":"SCALAR","count":6.0,"componentType":5123.0,
      "sparse":{"count":2,"indices":{"bufferView":2,"componentType":5123},"values":{"bufferView":3e0}})");
  add_primitive(writer, R"(,"mode":4.0,"indices":1.0)");
  CHECK(corners_in(writer) == square_triangles);
}

TEST_CASE("a node is placed by its own transform and by each one above it, in the default scene") {
  GltfWriter writer = square_model();
  writer.add("nodes", R"("children":[0],"translation":[10,0,0],"scale":[2,1,3],
                         "rotation":[0,0.70710678,0,0.70710678])");
  writer.add("nodes", R"("children":[1],"matrix":[-1,0,0,0, 0,1,0,0, 0,0,1,0, 0,5,100,1])");
  writer.add("nodes", R"("mesh":0)");
  writer.add("scenes", R"("nodes":[3])");
  writer.add("scenes", R"("nodes":[2])");
  writer.top_level = R"("scene":1,)";
  const Corners corners = corners_in(writer);
  REQUIRE(corners.size() == 6);
  CHECK(length(corners[0] - Vec3{-10, 5, 100}) < 1e-4F);
  CHECK(length(corners[1] - Vec3{-13, 5, 100}) < 1e-4F);
  CHECK(length(corners[2] - Vec3{-10, 5, 98}) < 1e-4F);
}

TEST_CASE("data may be in a file or in the text, and textures and their extensions do not matter") {
  GltfWriter writer;
  writer.view<std::uint8_t>({0, 0, 0, 0, 0, 1, 1, 0, 0, 1, 0, 1});
  writer.add("accessors", R"("type":"VEC3","count":4,"componentType":5121,"bufferView":0)");
  add_primitive(writer, R"(,"mode":5)");
  writer.add("images", R"("uri":"../Textures/missing.png")");
  writer.add("images", R"("uri":"data:image/webp;base64,AAAA")");
  writer.top_level = R"("extensionsRequired":["KHR_texture_transform","EXT_texture_webp"],)";
  const Scratch scratch;
  scratch.write("data/my track.bin", writer.buffer());
  for (const char* uri : {"data/my%20track.bin", "./data/my track.bin",
                          "data:application/octet-stream;base64,AAAAAAABAQAAAQAB"}) {
    CHECK(corners_in(scratch.write("m.gltf", text("\xEF\xBB\xBF", writer.gltf(uri)))) ==
          square_triangles);
  }
}

TEST_CASE("long embedded data loads, with its slashes escaped or not") {
  GltfWriter writer;
  writer.view(std::vector<std::uint8_t>(1212));
  writer.add("accessors",
             R"("type":"VEC3","count":4,"componentType":5121,"bufferView":0,"byteOffset":1200)");
  add_primitive(writer, R"(,"mode":5)");
  const std::string json = writer.gltf(
      text("data:application/gltf-buffer;base64,", std::string(1600, '/'), "AAAAAAABAQAAAQAB"));
  for (const std::string& saved : {json, replaced(json, "/", "\\/")}) {
    CHECK(corners_in(Scratch().write("m.gltf", saved)) == square_triangles);
  }
}

TEST_CASE("vertices in one place become one") {
  GltfWriter writer;
  writer.positions(square_triangles);
  add_primitive(writer, "");
  CHECK(read_gltf(Scratch().write("m.glb", writer.glb())).meshes[0].vertices == square_corners);
}

TEST_CASE("a bad model is refused with the part that is wrong") {
  const std::string nodes = R"("name":"Floor",)";
  const std::string asset = R"("asset")";
  const auto [from, to, message] = GENERATE_COPY(table<std::string, std::string, std::string>({
      {R"("count":4)", R"("count":3)",
       R"(meshes[0] ("Quad"): accessors[1] has the vertex index 3, but there are 3 vertices)"},
      {R"("count":4)", R"("count":5)", "accessors[0]: it reaches past the end of bufferViews[0]"},
      {R"("count":6)", R"("count":5)", "5 corners do not make whole triangles"},
      {R"("count":6)", R"("count":6000003)", "more triangles than the limit of 2000000"},
      {R"("count":4)", R"("count":6000001)", "more vertices than the limit of 6000000"},
      {R"("count":4)", R"("count":1e30)", "accessors[0].count must be a whole number"},
      {R"("byteLength":24)", R"("byteLength":28)", "bufferViews[1] reaches past the end of its"},
      {R"("byteLength":48)", R"("byteLength":48,"byteStride":8)",
       "stride of bufferViews[0] is less"},
      {R"("byteLength":72)", R"("byteLength":80)", R"(buffers[0], "m.bin": it has 72 of its 80)"},
      {"5125", "5126", "accessors[1]: indices cannot have the componentType 5126"},
      {"VEC3", "VEC2", "accessors[0]: positions must be of type VEC3"},
      {R"("mesh":0)", R"("mesh":4)", "nodes[0].mesh is 4, but the file has 1 meshes"},
      {R"("mesh":0)", R"("mesh":-1)", "nodes[0].mesh must be a whole number"},
      {R"("indices":1)", R"("indices":2)", "meshes[0].primitives[0].indices is 2, but"},
      {R"("POSITION":0)", R"("POSITION":9)", "attributes.POSITION is 9, but the file has 2"},
      {R"("bufferView":1)", R"("bufferView":2)", "accessors[1].bufferView is 2, but"},
      {nodes, nodes + R"("children":[1],)", "nodes[0].children[0] is 1, but"},
      {nodes, nodes + R"("children":[0],)", R"(nodes[0] ("Floor") is in a cycle)"},
      {nodes, R"("children":[1]},{"children":[0],)", "nodes[0] is in a cycle"},
      {nodes, R"("children":[1]},{"children":[2]},{"children":[1],)",
       "nodes[1] is a child of both"},
      {nodes, R"("translation":[1,2],)", "nodes[0].translation must be a list of 3 numbers"},
      {asset, R"("extensionsRequired":["KHR_draco_mesh_compression"],"asset")",
       R"(the extension "KHR_draco_mesh_compression" is not supported)"},
      {asset, R"("extensionsUsed":["EXT_mesh_gpu_instancing"],"asset")",
       R"(the extension "EXT_mesh_gpu_instancing" is not supported)"},
      {asset, text(R"("extras":)", std::string(99, '[')), "nests deeper than the limit of 64"},
      {asset, "asset", "this is not glTF: parse error at line 1"},
      {"2.0", "1.0", R"(this is glTF version "1.0")"},
      {"m.bin", "lost.bin", R"(buffers[0], "lost.bin": No such file)"},
      {"m.bin", "../outside.bin", R"("../outside.bin": this path leaves the model's folder)"},
      {"m.bin", "%2e%2e%2foutside.bin", "this path leaves the model's folder"},
      {"m.bin", "link.bin", R"("link.bin": this path leaves the model's folder)"},
      {"m.bin", "SCRATCH/outside.bin", "this path leaves the model's folder"},
      {"m.bin", "file:outside.bin", "this path leaves the model's folder"},
      {"m.bin", "data:text/plain,hello", "buffers[0]"},
  }));
  const Scratch scratch;
  const GltfWriter writer = square_model();
  scratch.write("kit/m.bin", writer.buffer());
  std::filesystem::create_symlink(scratch.write("outside.bin", writer.buffer()),
                                  scratch.path("kit/link.bin"));
  const std::string json =
      replaced(writer.gltf("m.bin"), from, replaced(to, "SCRATCH", scratch.folder()));
  CHECK_THROWS_WITH(read_gltf(scratch.write("kit/m.gltf", json)),
                    Contains("kit/m.gltf: ") && Contains(message));
}

TEST_CASE("a .glb file that is cut short, or holds a position that is no number, is refused") {
  const Scratch scratch;
  const std::string whole = square_model().glb();
  for (const std::size_t size : {std::size_t{6}, std::size_t{30}, whole.size() - 4}) {
    CHECK_THROWS_WITH(read_gltf(scratch.write("m.glb", whole.substr(0, size))),
                      Contains("m.glb: the file is cut short"));
  }
  GltfWriter writer;
  writer.positions({{}, {0, std::nanf(""), 0}, {}});
  add_primitive(writer, "");
  CHECK_THROWS_WITH(corners_in(writer),
                    Contains("accessors[0]: position 1 is not a finite number"));
}

}  // namespace hookline::test
