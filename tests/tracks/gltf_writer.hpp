#ifndef HOOKLINE_TRACKS_GLTF_WRITER_HPP
#define HOOKLINE_TRACKS_GLTF_WRITER_HPP

#include <map>
#include <string>
#include <vector>

#include "base/bytes.hpp"
#include "track/track.hpp"

namespace hookline::test {

// Writes glTF from pieces of JSON. Each function that adds something returns its index.
class GltfWriter {
 public:
  // `members` is an object without its braces.
  int add(const std::string& list, const std::string& members);
  template <class Value>
  int view(const std::vector<Value>& values, const std::string& more = "") {
    return view_of(bytes_of(std::span(values)), more);
  }
  int positions(const std::vector<Vec3>& points);
  int indices(const std::vector<std::uint32_t>& corners);
  // A root node, with a mesh of its own or none.
  int solid(const std::string& name, const Track& mesh, const std::string& more = "");
  int box(const std::string& name, Vec3 foot, Vec3 size);
  int empty(const std::string& name, Vec3 place);

  // Without a scene, unless one was added, so every node without a parent is in it.
  std::string gltf(const std::string& uri) const;
  std::string glb() const;
  const std::string& buffer() const { return buffer_; }

  std::string top_level;  // more members of the document, each followed by a comma

 private:
  int view_of(ByteSpan bytes, const std::string& more);

  std::map<std::string, std::vector<std::string>> lists_;
  std::string buffer_;
};

// A built track's mesh, with a material for each surface and a route node at every `step`th point.
GltfWriter export_track(const Track& track, std::size_t step);

// A pick-up, 2 m wide and 4 m long, that stands on four wheels.
GltfWriter small_truck();

}  // namespace hookline::test

#endif
