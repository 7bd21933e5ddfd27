#ifndef HOOKLINE_GLTF_GLTF_HPP
#define HOOKLINE_GLTF_GLTF_HPP

#include <filesystem>

#include "track/artwork.hpp"

namespace hookline {

// The default scene of a .gltf or .glb file. Images are never opened.
Scene read_gltf(const std::filesystem::path& file);

// Adds the file's meshes, with their colours and images, to `art`. In the scene that it returns,
// a node's mesh is an index into the art's. An image that cannot be read is left out.
Scene add_gltf_art(const std::filesystem::path& file, Artwork& art);

}  // namespace hookline

#endif
