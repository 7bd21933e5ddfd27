#ifndef HOOKLINE_GLTF_GLTF_ACCESSORS_HPP
#define HOOKLINE_GLTF_GLTF_ACCESSORS_HPP

#include <map>

#include "gltf/gltf_file.hpp"
#include "math/vec.hpp"

namespace tinygltf {
class Model;
}

namespace hookline {

// Reads accessors, and from their buffers only the bytes that they need.
class GltfAccessors {
 public:
  GltfAccessors(const tinygltf::Model& gltf, const GltfFile& file) : gltf_(gltf), file_(file) {}

  std::vector<Vec3> positions(int accessor);
  std::vector<std::uint32_t> indices(int accessor);
  // Of two to four numbers each.
  using Vector = std::array<float, 4>;
  std::vector<Vector> vectors(int accessor);
  // As its file has it; empty if that is missing.
  Bytes image(int index);

 private:
  struct Layout;

  template <class Value>
  std::vector<Value> read_accessor(int index);
  template <class Value>
  std::vector<Value> read_elements(const Layout& layout);
  Bytes bytes_in(int buffer, std::uint64_t start, std::uint64_t size);

  const tinygltf::Model& gltf_;
  const GltfFile& file_;
  std::map<int, Bytes> decoded_;  // the embedded buffers
};

}  // namespace hookline

#endif
