#ifndef HOOKLINE_GLTF_GLTF_FILE_HPP
#define HOOKLINE_GLTF_GLTF_FILE_HPP

#include <filesystem>
#include <string>
#include <vector>

#include "base/bytes.hpp"

namespace hookline {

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

  explicit GltfFile(const std::filesystem::path& file);

  // Only scenes, nodes, meshes, accessors and views, whose indices are all in range.
  std::string geometry_json;
  std::vector<std::string> materials;
  std::vector<Buffer> buffers;
};

Bytes read_range(const std::filesystem::path& file, std::uint64_t start, std::uint64_t size);

}  // namespace hookline

#endif
