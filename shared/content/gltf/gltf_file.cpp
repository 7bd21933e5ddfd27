#include "gltf/gltf_file.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <fstream>

#include "base/error.hpp"
#include "gltf/json_reading.hpp"
#include "track/model.hpp"

namespace hookline {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kMaxModelFileBytes = 512U << 20U;
constexpr std::size_t kMaxMaterials = 10'000;
constexpr std::size_t kLongestMaterialName = 100;  // the rest is dropped
constexpr std::size_t kLongestNodeName = 1000;

std::uint64_t size_of_file(const fs::path& file) {
  std::error_code error;
  const std::uint64_t size = fs::file_size(file, error);
  if (error) refuse(error.message());
  if (size > kMaxModelFileBytes) {
    refuse("the file is larger than the limit of ", kMaxModelFileBytes >> 20U, " MiB");
  }
  return size;
}

struct Range {
  std::uint64_t start = 0;
  std::uint64_t size = 0;
};

struct Chunks {
  Range json;
  Range binary;
};

Chunks chunks_of(const fs::path& file) {
  const std::uint64_t size = size_of_file(file);
  const auto word_at = [&](std::uint64_t at) {
    std::uint32_t word = 0;
    if (at + sizeof word > size) refuse("the file is cut short");
    std::memcpy(&word, read_range(file, at, sizeof word).data(), sizeof word);
    return word;
  };
  const auto chunk_at = [&](std::uint64_t at) {
    const Range chunk{at + 8, word_at(at)};
    if (chunk.start + chunk.size > size) refuse("the file is cut short");
    return chunk;
  };
  constexpr std::uint32_t kMagic = 0x46546C67;   // "glTF"
  constexpr std::uint32_t kBinary = 0x004E4942;  // "BIN"
  if (size < sizeof kMagic || word_at(0) != kMagic) return {{0, size}};
  if (word_at(4) != 2) refuse("this is glTF version ", word_at(4), "; export version 2");
  Chunks chunks{chunk_at(12)};
  const std::uint64_t next = chunks.json.start + chunks.json.size;
  if (next + 8 <= size && word_at(next + 4) == kBinary) chunks.binary = chunk_at(next);
  return chunks;
}

void check_extensions(const JsonField& root) {
  // All but the last change only how a model looks.
  constexpr std::array<std::string_view, 5> kSupported{
      "KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_", "KHR_mesh_quantization"};
  const auto reject = [](const JsonField& name) {
    refuse("the extension ", in_quotes(name.string()), " is not supported; export without it");
  };
  root["extensionsRequired"].each([&](const JsonField& name) {
    if (std::ranges::none_of(kSupported,
                             [&](auto known) { return name.string().starts_with(known); })) {
      reject(name);
    }
  });
  // Exporters call this one optional, but without it all copies of a mesh but one are missing.
  root["extensionsUsed"].each([&](const JsonField& name) {
    if (name.string() == "EXT_mesh_gpu_instancing") reject(name);
  });
}

void check_scenes_and_nodes(const JsonField& root) {
  if (root["nodes"].size() > kMaxModelNodes) {
    refuse("the model has more nodes than the limit of ", kMaxModelNodes);
  }
  const auto check_node = [&](const JsonField& index) { index.check_index_into(root, "nodes"); };
  root["scene"].check_index_into(root, "scenes");
  root["scenes"].each([&](const JsonField& scene) { scene["nodes"].each(check_node); });
  root["nodes"].each([&](const JsonField& node) {
    if (node["name"].string().size() > kLongestNodeName) {
      refuse(node.path(), " has a name longer than the limit of ", kLongestNodeName, " bytes");
    }
    node["children"].each(check_node);
    node["mesh"].check_index_into(root, "meshes");
    node["matrix"].check_numbers(16);
    node["translation"].check_numbers(3);
    node["rotation"].check_numbers(4);
    node["scale"].check_numbers(3);
  });
}

void check_meshes_and_data(const JsonField& root) {
  root["meshes"].each([&](const JsonField& mesh) {
    mesh.needed("primitives").each([&](const JsonField& primitive) {
      primitive.needed("attributes")["POSITION"].check_index_into(root, "accessors");
      primitive["indices"].check_index_into(root, "accessors");
      primitive["material"].check_index_into(root, "materials");
      if (primitive["mode"].whole() > 6) refuse(primitive.path(), " has an unknown mode");
    });
  });
  const auto check_data = [&](const JsonField& data) {
    data["bufferView"].check_index_into(root, "bufferViews");
    for (const char* key : {"byteOffset", "count", "componentType"}) data[key].whole();
  };
  root["accessors"].each([&](const JsonField& accessor) {
    for (const JsonField& data : {accessor, accessor["sparse"], accessor["sparse"]["indices"],
                                  accessor["sparse"]["values"]}) {
      check_data(data);
    }
  });
  root["bufferViews"].each([&](const JsonField& view) {
    view.needed("buffer").check_index_into(root, "buffers");
    for (const char* key : {"byteOffset", "byteLength", "byteStride"}) view[key].whole();
  });
}

// tinygltf refuses indices that are only sparse, but takes them as an attribute.
void hide_indices(GltfJson& document) {
  if (!document.contains("meshes")) return;
  for (GltfJson& mesh : document["meshes"]) {
    for (GltfJson& primitive : mesh["primitives"]) {
      primitive["attributes"].erase(GltfFile::kIndices);
      if (!primitive.contains("indices")) continue;
      primitive["attributes"][GltfFile::kIndices] = primitive["indices"];
      primitive.erase("indices");
    }
  }
}

std::string percent_decoded(std::string_view uri) {
  std::string decoded;
  for (std::size_t i = 0; i < uri.size(); ++i) {
    auto byte = static_cast<std::uint8_t>(uri[i]);
    if (byte == '%' && i + 2 < uri.size() &&
        std::from_chars(&uri[i + 1], &uri[i + 2] + 1, byte, 16).ptr == &uri[i + 2] + 1) {
      i += 2;
    }
    decoded += byte == '\\' ? '/' : static_cast<char>(byte);
  }
  return decoded;
}

// Links are followed first, so that none leads out either.
fs::path file_beside(const fs::path& model, std::string_view uri) {
  constexpr std::size_t kLongestPath = 1000;
  const std::string name = percent_decoded(uri.substr(0, kLongestPath));
  const fs::path folder = fs::canonical(model).parent_path();
  std::error_code error;
  fs::path file = fs::weakly_canonical(folder / name, error);
  if (error) refuse(error.message());
  if (name.find_first_of({':', '\0'}) != std::string::npos ||
      *file.lexically_relative(folder).begin() == "..") {
    refuse("this path leaves the model's folder");
  }
  return file;
}

GltfFile::Buffer buffer_of(const JsonField& stated, const fs::path& model, std::string_view uri,
                           Range chunk) {
  GltfFile::Buffer buffer{.size = stated.needed("byteLength").whole()};
  try {
    if (uri.starts_with("data:")) {
      buffer.data_uri = uri;
      chunk.size = uri.size();
    } else if (uri.empty()) {
      buffer.file = model;
      buffer.start = chunk.start;
    } else {
      buffer.file = file_beside(model, uri);
      chunk.size = size_of_file(buffer.file);
    }
    if (buffer.size > chunk.size) refuse("it has ", chunk.size, " of its ", buffer.size, " bytes");
  } catch (const InputError& error) {
    refuse(stated.path(), uri.empty() ? "" : text(", ", in_quotes(uri)), ": ", error.what());
  }
  return buffer;
}

GltfPaint paint_of(const JsonField& material, const JsonField& root) {
  const JsonField base = material["pbrMetallicRoughness"];
  const JsonField texture = base["baseColorTexture"];
  const JsonField transform = texture["extensions"]["KHR_texture_transform"];
  GltfPaint paint{.coordinates = (transform["texCoord"] ? transform : texture)["texCoord"].whole()};
  base["baseColorFactor"].read_numbers(paint.colour);
  transform["offset"].read_numbers(paint.offset);
  transform["scale"].read_numbers(paint.scale);
  paint.rotation = transform["rotation"].number();
  if (!texture) return paint;
  texture.needed("index").check_index_into(root, "textures");
  const JsonField source = root["textures"].at(texture["index"].whole())["source"];
  source.check_index_into(root, "images");
  if (source) paint.image = static_cast<int>(source.whole());
  return paint;
}

GltfFile::Image image_of(const JsonField& image, const JsonField& root, const fs::path& model,
                         std::string_view uri) {
  image["bufferView"].check_index_into(root, "bufferViews");
  if (image["bufferView"]) return {.view = static_cast<int>(image["bufferView"].whole())};
  if (uri.starts_with("data:")) return {{.data_uri = std::string(uri)}};
  const fs::path file = file_beside(model, uri);
  return {is_regular_file(file) ? GltfFile::Buffer{.file = file, .size = size_of_file(file)}
                                : GltfFile::Buffer{}};
}

}  // namespace

std::array<float, 2> GltfPaint::place_for(float u, float v) const {
  const float x = u * scale[0];
  const float y = v * scale[1];
  return {offset[0] + std::cos(rotation) * x + std::sin(rotation) * y,
          offset[1] - std::sin(rotation) * x + std::cos(rotation) * y};
}

GltfFile::GltfFile(const fs::path& file, Depth depth) {
  const Chunks chunks = chunks_of(file);
  check_json_bytes(chunks.json.size, kMaxJsonBytesWithData);
  const Bytes json = read_range(file, chunks.json.start, chunks.json.size);
  const JsonScreen screen({reinterpret_cast<const char*>(json.data()), json.size()});
  GltfJson document = screen.parse();
  const JsonField root(&document, "");
  if (const std::string& version = root.needed("asset").needed("version").string();
      !version.starts_with("2.")) {
    refuse("this is glTF version ", in_quotes(version), "; export version 2");
  }
  check_extensions(root);
  check_scenes_and_nodes(root);
  check_meshes_and_data(root);
  if (std::max(root["materials"].size(), root["buffers"].size()) > kMaxMaterials) {
    refuse("the model has more materials or buffers than the limit of ", kMaxMaterials);
  }
  root["materials"].each([&](const JsonField& material) {
    materials.push_back(material["name"].string().substr(0, kLongestMaterialName));
  });
  root["buffers"].each([&](const JsonField& buffer) {
    buffers.push_back(buffer_of(buffer, file, screen.whole(buffer["uri"].string()), chunks.binary));
  });
  if (depth == kWithLooks) {
    root["materials"].each(
        [&](const JsonField& material) { paints.push_back(paint_of(material, root)); });
    root["images"].each([&](const JsonField& image) {
      if (images.size() == kMaxMaterials)
        refuse("the model has more images than the limit of ", kMaxMaterials);
      images.push_back(image_of(image, root, file, screen.whole(image["uri"].string())));
    });
  }

  hide_indices(document);
  GltfJson geometry;
  for (const char* key :
       {"asset", "scene", "scenes", "nodes", "meshes", "accessors", "bufferViews"}) {
    if (document.contains(key)) geometry[key] = std::move(document[key]);
  }
  geometry_json = geometry.dump();
}

Bytes read_range(const fs::path& file, std::uint64_t start, std::uint64_t size) {
  Bytes bytes(size);
  std::ifstream stream(file, std::ios::binary);
  if (!stream.seekg(static_cast<std::streamoff>(start))
           .read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size))) {
    refuse(in_quotes(file.filename().string()),
           " cannot be read: ", std::generic_category().message(errno));
  }
  return bytes;
}

}  // namespace hookline
