#ifndef HOOKLINE_GLTF_GLTF_FILE_HPP
#define HOOKLINE_GLTF_GLTF_FILE_HPP

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "base/bytes.hpp"

namespace hookline {

// What a material's base colour comes from.
struct GltfPaint {
  std::array<float, 2> place_for(float u, float v) const;

  std::array<float, 4> colour{1, 1, 1, 1};
  int image = -1;
  std::uint64_t coordinates = 0;  // which of a mesh's sets the image goes by
  // KHR_texture_transform
  std::array<float, 2> offset{0, 0};
  std::array<float, 2> scale{1, 1};
  float rotation = 0;
};

// A .gltf or .glb file, screened for tinygltf, which by itself skips values of the wrong type,
// recurses without a limit, and loads every buffer and image from wherever the file points.
struct GltfFile {
  static constexpr const char* kIndices = "_INDICES";  // the attribute that stands for `indices`

  struct Buffer {
    std::string data_uri;        // if it is embedded as text
    std::filesystem::path file;  // otherwise
    std::uint64_t start = 0;
    std::uint64_t size = 0;
  };

  struct Image {
    Buffer whole;  // unless it is in a view; empty if its file is missing
    int view = -1;
  };

  enum Depth { kShapes, kWithLooks };
  explicit GltfFile(const std::filesystem::path& file, Depth depth = kShapes);

  // Only scenes, nodes, meshes, accessors and views, whose indices are all in range.
  std::string geometry_json;
  std::vector<std::string> materials;
  std::vector<Buffer> buffers;
  std::vector<GltfPaint> paints;  // these two only with looks
  std::vector<Image> images;
};

Bytes read_range(const std::filesystem::path& file, std::uint64_t start, std::uint64_t size);

}  // namespace hookline

#endif
