#include "play/art/images.hpp"

// Its own copy, with only the two formats that glTF has.
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_MALLOC(size) ((size) > (160U << 20U) ? nullptr : malloc(size))
#define STBI_REALLOC(block, size) ((size) > (160U << 20U) ? nullptr : realloc(block, size))
#define STBI_FREE free
#include <stb/stb_image.h>

#include <memory>

#include "base/error.hpp"

namespace hookline {

std::vector<Pixels> decode_images(const Artwork& art) {
  constexpr int kLongestSide = 4096;
  constexpr int kMostPixels = 32 << 20;
  std::vector<Pixels> images;
  int pixels = 0;
  for (const Bytes& file : art.images) {
    auto& [width, height, rgba] = images.emplace_back();
    const auto size = static_cast<int>(file.size());
    if (stbi_info_from_memory(file.data(), size, &width, &height, nullptr) == 0)
      refuse("an image is damaged");
    if (std::max(width, height) > kLongestSide || (pixels += width * height) > kMostPixels) {
      refuse("its images are past the limits of ", kLongestSide, " pixels a side, or ",
             kMostPixels >> 20, " million in all");
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(file.data(), size, &width, &height, nullptr, 4), stbi_image_free);
    if (!decoded) refuse("an image is damaged");
    rgba.assign(decoded.get(), decoded.get() + std::ptrdiff_t{4} * width * height);
  }
  return images;
}

}  // namespace hookline
