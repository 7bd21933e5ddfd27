#include "gltf/gltf_accessors.hpp"

#include <tiny_gltf.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "base/naming.hpp"

namespace hookline {
namespace {

template <class Stored>
double component_at(const std::uint8_t* bytes, bool is_normalized) {
  Stored value{};
  std::memcpy(&value, bytes, sizeof value);
  if (!is_normalized || std::is_floating_point_v<Stored>) return value;
  return std::max(static_cast<double>(value) / std::numeric_limits<Stored>::max(), -1.0);
}

struct Component {
  int type;
  std::size_t size;
  bool can_index;
  double (*read)(const std::uint8_t*, bool);
};

template <class Stored>
constexpr Component component(int type) {
  return {type, sizeof(Stored), std::is_unsigned_v<Stored>, component_at<Stored>};
}

constexpr std::array kComponents{component<std::int8_t>(TINYGLTF_COMPONENT_TYPE_BYTE),
                                 component<std::uint8_t>(TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE),
                                 component<std::int16_t>(TINYGLTF_COMPONENT_TYPE_SHORT),
                                 component<std::uint16_t>(TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT),
                                 component<std::uint32_t>(TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT),
                                 component<float>(TINYGLTF_COMPONENT_TYPE_FLOAT)};

}  // namespace

struct GltfAccessors::Layout {
  int view = 0;
  std::uint64_t offset = 0;
  std::uint64_t count = 0;
  int component_type = 0;
  bool is_normalized = false;
  std::size_t components = 1;
};

Bytes GltfAccessors::bytes_in(int buffer, std::uint64_t start, std::uint64_t size) {
  const GltfFile::Buffer& source = file_.buffers[buffer];
  if (source.data_uri.empty()) return read_range(source.file, source.start + start, size);
  const auto [entry, is_new] = decoded_.try_emplace(buffer);
  Bytes& whole = entry->second;
  std::string mime_type;
  if (is_new && (!tinygltf::DecodeDataURI(&whole, mime_type, source.data_uri, 0, false) ||
                 whole.size() < source.size)) {
    refuse("buffers[", buffer, "] is not ", source.size, " bytes in base64");
  }
  return {whole.data() + start, whole.data() + start + size};
}

template <class Value>
std::vector<Value> GltfAccessors::read_elements(const Layout& layout) {
  constexpr bool kIsIndex = std::is_integral_v<Value>;
  const auto kind = std::ranges::find(kComponents, layout.component_type, &Component::type);
  if (kind == kComponents.end() || (kIsIndex && !kind->can_index)) {
    refuse(kIsIndex ? "indices" : "positions", " cannot have the componentType ",
           layout.component_type);
  }
  const tinygltf::BufferView& view = gltf_.bufferViews[layout.view];
  if (view.byteOffset + view.byteLength > file_.buffers[view.buffer].size) {
    refuse("bufferViews[", layout.view, "] reaches past the end of its buffer");
  }
  const std::size_t width = kind->size * layout.components;
  const std::size_t stride = view.byteStride == 0 ? width : view.byteStride;
  if (stride < width) {
    refuse("the stride of bufferViews[", layout.view, "] is less than an element");
  }
  const std::uint64_t size = layout.count == 0 ? 0 : (layout.count - 1) * stride + width;
  if (layout.offset + size > view.byteLength) {
    refuse("it reaches past the end of bufferViews[", layout.view, "]");
  }
  const Bytes bytes = bytes_in(view.buffer, view.byteOffset + layout.offset, size);
  std::vector<Value> values(layout.count);
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::uint8_t* element = &bytes[i * stride];
    [[maybe_unused]] const auto axis = [&](std::size_t n) {
      return static_cast<float>(kind->read(element + n * kind->size, layout.is_normalized));
    };
    if constexpr (kIsIndex) {
      values[i] = static_cast<Value>(kind->read(element, false));
    } else if constexpr (std::is_same_v<Value, Vector>) {
      for (std::size_t n = 0; n < layout.components; ++n) values[i].at(n) = axis(n);
    } else {
      values[i] = {axis(0), axis(1), axis(2)};
      if (!within(values[i], 1e30F)) refuse("position ", i, " is not a finite number");
    }
  }
  return values;
}

template <class Value>
std::vector<Value> GltfAccessors::read_accessor(int index) {
  constexpr bool kIsIndex = std::is_integral_v<Value>;
  const tinygltf::Accessor& accessor = gltf_.accessors[index];
  const auto& sparse = accessor.sparse;
  return naming(text("accessors[", index, "]"), [&] {
    if constexpr (std::is_same_v<Value, Vector>) {
      if (accessor.type > TINYGLTF_TYPE_VEC4) refuse("it must be of type VEC2, VEC3 or VEC4");
    } else if (accessor.type != (kIsIndex ? TINYGLTF_TYPE_SCALAR : TINYGLTF_TYPE_VEC3)) {
      refuse(kIsIndex ? "indices must be of type SCALAR" : "positions must be of type VEC3");
    }
    if (accessor.bufferView < 0 && !sparse.isSparse) refuse("it has no bufferView");
    Layout layout{accessor.bufferView,
                  accessor.byteOffset,
                  accessor.count,
                  accessor.componentType,
                  accessor.normalized,
                  static_cast<std::size_t>(tinygltf::GetNumComponentsInType(accessor.type))};
    auto values = layout.view < 0 ? std::vector<Value>(layout.count) : read_elements<Value>(layout);
    if (!sparse.isSparse) return values;

    layout.view = sparse.values.bufferView;
    layout.offset = sparse.values.byteOffset;
    layout.count = sparse.count;
    if (layout.count > values.size()) refuse("it has more sparse values than elements");
    const std::vector changes = read_elements<Value>(layout);
    const std::vector places = read_elements<std::uint32_t>(
        {sparse.indices.bufferView, static_cast<std::uint64_t>(sparse.indices.byteOffset),
         layout.count, sparse.indices.componentType});
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (places[i] >= values.size()) refuse("the sparse index ", places[i], " is past its end");
      values[places[i]] = changes[i];
    }
    return values;
  });
}

std::vector<Vec3> GltfAccessors::positions(int accessor) { return read_accessor<Vec3>(accessor); }

std::vector<GltfAccessors::Vector> GltfAccessors::vectors(int accessor) {
  return read_accessor<Vector>(accessor);
}

Bytes GltfAccessors::image(int index) {
  const auto& [whole, view_index] = file_.images[index];
  if (view_index >= 0) {
    const tinygltf::BufferView& view = gltf_.bufferViews[view_index];
    if (view.byteOffset + view.byteLength > file_.buffers[view.buffer].size) return {};
    return bytes_in(view.buffer, view.byteOffset, view.byteLength);
  }
  if (whole.size != 0) return read_range(whole.file, 0, whole.size);
  Bytes decoded;
  std::string mime_type;
  tinygltf::DecodeDataURI(&decoded, mime_type, whole.data_uri, 0, false);
  return decoded;
}

std::vector<std::uint32_t> GltfAccessors::indices(int accessor) {
  return read_accessor<std::uint32_t>(accessor);
}

}  // namespace hookline
