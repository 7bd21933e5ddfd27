// Any bytes as a centre line, a stage file, or a model of a track and of a car.

#include <algorithm>
#include <cstring>

#include "base/error.hpp"
#include "catalog/catalog.hpp"
#include "gltf/gltf.hpp"
#include "support/races.hpp"
#include "support/scratch.hpp"
#include "toml/vehicle_body.hpp"
#include "tracks/gltf_writer.hpp"

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

namespace hookline::test {
namespace {

constexpr const char* kSquareCsv =
    "# x_m,y_m,w_tr_right_m,w_tr_left_m\n0,0,5,5\n50,0,5,5.5\n50,50,4,5\n0,50,5,5\n";

GltfWriter yard() {
  GltfWriter writer;
  writer.box("Floor", {0, -1, 0}, {90, 1, 90});
  writer.box("Island", {}, {20, 2, 20});
  int number = 0;
  for (const Vec3 corner : {Vec3{25, 0, 25}, {25, 0, -25}, {-25, 0, -25}, {-25, 0, 25}}) {
    writer.empty(text("route.", ++number), corner);
    writer.empty(text("rail_a.", number), corner * 0.8F);
  }
  for (const char* name : {"grid", "item_box", "anchor", "hunter"}) writer.empty(name, {25, 0, 0});
  writer.add("nodes", R"("children":[0],"rotation":[0,1,0,0],"scale":[1,1,1])");
  return writer;
}

// Mutation alone would take too long to find its way into the formats.
std::vector<std::string> samples() {
  return {kSquareCsv,
          "Title\r\nLeft;Y;\"X\";Right\r\n5;0;0;5\r\n\r\n5,5;0;60;5\r\n5;60;30;5\r\n",
          "title = \"\"\"é\\\n é\"\"\"\n[!]\nwhen = 2020-01-01T10:00:00Z\n",
          "sizes = [0x1F, 1e3, -inf, {}, é}]\n",
          yard().glb(),
          yard().gltf("yard.bin"),
          small_truck().glb(),
          R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],
"nodes":[{"mesh":0,"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"mode":5}]}],
"accessors":[{"type":"VEC3","componentType":5120,"normalized":true,"count":4,"bufferView":0,
"sparse":{"count":1,"indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0}}}],
"bufferViews":[{"buffer":0,"byteLength":16,"byteStride":4}],
"buffers":[{"byteLength":16,"uri":"data:application/gltf-buffer;base64,AAAAAH8AAAAAfwAAAAB/AA=="}]})",
          "centre_line = 'square.csv'\nscale = 1.5\nwidth_scale = 2\n[surface.road]\ngrip = 0.5\n",
          R"(pieces = [{ model = "yard.glb", at = [0, 0], turn = 30, name = "a", anchor = true }]
props = [{ model = "truck.glb", at = [3, 3], height = 1, scale = 0.5, surface = "verge" }]
item_boxes = [{ point = "a", count = 3 }]
)",
          R"(scale = 1
width = 8
points = [{ name = "a", at = [0, 0] }, { name = "b", at = [90, 0], radius = 15, anchor = true },
  { at = [90, 90], height = 3, bank = 9, radius = 20 }, { at = [-60, 70] }, { at = [-60, 0] }]
jumps = [{ point = "a", ahead = 10, ramp_height = 1, gap = 4 }]
sections = [{ point = "b", length = 9, crumbles = "left", walls = "none" }]
rails = [{ point = "b", length = 9, offset = 2 }]
obstacles = [{ point = "b", size = [1, 1, 1] }]
drift_zones = [{ point = "b", ahead = 90, length = 9 }]
[[shortcuts]]
leaves = { point = "b", ahead = -55 }
rejoins = { point = "b", ahead = 55 }
)"};
}

struct TrackFolder {
  TrackFolder() {
    scratch.write("square.csv", kSquareCsv);
    scratch.write("yard.glb", yard().glb());
    scratch.write("yard.bin", yard().buffer());
    scratch.write("truck.glb", small_truck().glb());
  }

  Scratch scratch;
  Catalog catalog;
};

template <class Work>
void unless_refused(Work work) {
  try {
    work();
  } catch (const InputError&) {
    // The one way in which bad input may end.
  }
}

void read_as_track(std::string_view bytes) {
  static const TrackFolder folder;
  const bool is_model = bytes.starts_with("glTF") || bytes.starts_with('{');
  const bool is_stage = bytes.find('=') != std::string_view::npos;
  const std::string file =
      folder.scratch.write(is_model ? "in.glb" : (is_stage ? "in.toml" : "in.csv"), bytes);
  unless_refused([&] { setup_of(folder.catalog.venue(file).course, {.cars = 1}); });
  if (!is_model) return;
  VehicleSpec vehicle = folder.catalog.tuning().vehicles.front();
  unless_refused([&] { fit_body(vehicle, read_gltf(file), {}); });
}

}  // namespace
}  // namespace hookline::test

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t most, unsigned seed) {
  static const std::vector samples = hookline::test::samples();
  if (size < 16 || seed % 16 == 0) {
    const std::string& sample = samples[seed / 16 % samples.size()];
    size = std::min(sample.size(), most);
    std::memcpy(data, sample.data(), size);
  }
  // A changed digit keeps the file well formed, and so reaches the builders.
  for (std::size_t at = size == 0 ? 0 : seed / 256 % size; seed % 2 == 1 && at < size; ++at) {
    if (data[at] < '0' || data[at] > '9') continue;
    data[at] = static_cast<std::uint8_t>('0' + seed / 2 % 10);
    return size;
  }
  return LLVMFuzzerMutate(data, size, most);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  hookline::test::read_as_track({reinterpret_cast<const char*>(data), size});
  return 0;
}
