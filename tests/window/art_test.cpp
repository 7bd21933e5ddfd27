// A host's art, on a client that has none of its files.

#include <stb_image_write.h>

#include <catch2/catch.hpp>

#include "catalog/artworks.hpp"
#include "codec/art_codec.hpp"
#include "sitting.hpp"
#include "support/text.hpp"
#include "system/files.hpp"
#include "tracks/gltf_writer.hpp"

namespace hookline::test {
namespace {

std::string png_of_width(int width) {
  const std::vector<std::uint8_t> pixels(width, 200);
  const Scratch scratch;
  stbi_write_png(scratch.path("row.png").c_str(), width, 1, 1, pixels.data(), width);
  return contents_of(scratch.path("row.png"));
}

// A square arena whose floor has the image "floor.png".
std::string painted_yard() {
  GltfWriter writer;
  writer.add("images", R"("uri":"floor.png")");
  writer.add("textures", R"("source":0)");
  writer.add("materials", R"("pbrMetallicRoughness":{"baseColorTexture":{"index":0}})");
  const int points = writer.positions({{-60, 0, -60}, {-60, 0, 60}, {60, 0, 60}, {60, 0, -60}});
  const int places =
      writer.add("accessors", text(R"("componentType":5126,"type":"VEC2","count":4,"bufferView":)",
                                   writer.view(std::vector<float>{0, 0, 0, 1, 1, 1, 1, 0})));
  const int floor =
      writer.add("meshes", text(R"("primitives":[{"material":0,"attributes":{"POSITION":)", points,
                                R"(,"TEXCOORD_0":)", places, R"(},"indices":)",
                                writer.indices({0, 1, 2, 0, 2, 3}), "}]"));
  writer.add("nodes", text(R"("name":"Floor","mesh":)", floor));
  writer.empty("spawn.1", {-20, 0, 0});
  writer.empty("spawn.2", {20, 0, 0});
  return writer.glb();
}

}  // namespace

TEST_CASE_METHOD(BlindSitting, "a track's image is shown, or refused and drawn plain",
                 "[screens]") {
  const auto [image, problem] = GENERATE(table<std::string, std::string>(
      {{png_of_width(4096), ""},
       {png_of_width(4097), "past the limits of 4096 pixels a side"},
       {png_of_width(64).substr(0, 50), "an image is damaged"}}));
  scratch.write("host/floor.png", image);
  arguments.connect = serve({"--track", scratch.write("host/yard.glb", painted_yard()), "--mode",
                             "battle", "--fill-to", "2"});
  arguments.autopilot = true;
  open();
  REQUIRE(reaches(Session::Page::kRace));
  CHECK((problem.empty() || comes_to_show(problem)));
  REQUIRE(run_until(30, [&] {
    return session()->client().track_art() && session()->race().shown().clock.tick > 20;
  }));
  CHECK(session()->race().scene()->has_track_art() == problem.empty());
  CHECK_FALSE(std::filesystem::is_empty(scratch.path("home/art")));
}

TEST_CASE("art that leads nowhere, or is cut short, is refused", "[screens]") {
  const Artwork sound{.meshes = {{{.vertices = {{}, {}, {}}, .corners = {0, 1, 2}}}},
                      .figures = {{.instances = {{}}}}};
  Bytes packed = pack_art(sound);
  CHECK(unpack_art(packed).triangles_in(0) == 1);
  packed.pop_back();
  CHECK_THROWS_AS(unpack_art(packed), InputError);
  for (const auto& damage : std::vector<std::function<void(Artwork&)>>{
           [](Artwork& art) { art.meshes[0][0].corners[2] = 3; },
           [](Artwork& art) { art.meshes[0][0].image = 0; },
           [](Artwork& art) { art.meshes[0][0].vertices[0].position.x = NAN; },
           [](Artwork& art) { art.figures[0].instances[0].mesh = 1; },
           [](Artwork& art) { art.figures[0].instances.resize(kMaxArtInstances + 1); }}) {
    Artwork art = sound;
    damage(art);
    CHECK_THROWS_AS(art.check(), InputError);
  }
}

}  // namespace hookline::test
