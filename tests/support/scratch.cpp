#include "support/scratch.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "system/files.hpp"

namespace hookline::test {

Scratch::Scratch() {
  std::string pattern = (std::filesystem::temp_directory_path() / "hookline-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::runtime_error("cannot make a temporary folder");
  }
  folder_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  remove_all(folder_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view contents) const {
  create_directories((folder_ / name).parent_path());
  write_text_file(folder_ / name, contents);
  return path(name);
}

std::string contents_of(const std::filesystem::path& file) {
  std::ostringstream contents;
  contents << std::ifstream(file, std::ios::binary).rdbuf();
  return contents.str();
}

}  // namespace hookline::test
