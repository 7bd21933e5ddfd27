#ifndef HOOKLINE_PERSISTENCE_FILE_IDENTITY_HPP
#define HOOKLINE_PERSISTENCE_FILE_IDENTITY_HPP

#include <sys/stat.h>

#include <filesystem>
#include <optional>

namespace hookline {

// Writing to an open file succeeds even after it has been deleted, so writers compare this.
using FileIdentity = std::pair<dev_t, ino_t>;

// Of what is at the path now; nothing if nothing is.
inline std::optional<FileIdentity> identity_at(const std::filesystem::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FileIdentity{status.st_dev, status.st_ino};
}

}  // namespace hookline

#endif
