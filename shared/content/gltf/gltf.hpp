#ifndef HOOKLINE_GLTF_GLTF_HPP
#define HOOKLINE_GLTF_GLTF_HPP

#include <filesystem>

#include "track/model.hpp"

namespace hookline {

// The default scene of a .gltf or .glb file. Images are never opened.
Scene read_gltf(const std::filesystem::path& file);

}  // namespace hookline

#endif
