#include "system/files.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <fstream>

#include "base/error.hpp"

namespace hookline {

std::string read_file(const std::filesystem::path& path, std::uintmax_t most_bytes) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) refuse(path.string(), ": ", error.message());
  if (size > most_bytes) {
    refuse(path.string(), ": the file is larger than the limit of ", most_bytes >> 20U, " MiB");
  }
  std::string contents(size, '\0');
  if (!std::ifstream(path, std::ios::binary)
           .read(contents.data(), static_cast<std::streamsize>(size))) {
    refuse(path.string(), ": ", std::generic_category().message(errno));
  }
  return contents;
}

std::string read_text_file(const std::filesystem::path& path) {
  std::string contents = read_file(path, kMaxTextFileBytes);
  if (contents.find('\0') != std::string::npos) {
    refuse(path.string(), ": this is not UTF-8 text; if it is UTF-16, save it as UTF-8");
  }
  return contents;
}

void write_text_file(const std::filesystem::path& path, std::string_view contents) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << contents).flush()) {
    refuse(path.string(), ": ", std::generic_category().message(errno));
  }
}

void check_replaceable(const std::filesystem::path& path, std::string_view extension) {
  if (is_regular_file(path) && file_size(path) != 0 && extension_of(path) != extension) {
    refuse(path.string(), ": this is not a ", extension, " file, so it is not replaced by one");
  }
}

std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return extension;
}

std::vector<std::filesystem::path> toml_files_in(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> files;
  if (!is_directory(folder)) return files;
  for (const std::filesystem::path& path : std::filesystem::directory_iterator(folder)) {
    if (extension_of(path) == ".toml" && !path.filename().string().starts_with('.')) {
      files.push_back(path);
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace hookline
