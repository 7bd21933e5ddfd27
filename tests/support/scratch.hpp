#ifndef HOOKLINE_SUPPORT_SCRATCH_HPP
#define HOOKLINE_SUPPORT_SCRATCH_HPP

#include <filesystem>
#include <string>
#include <string_view>

namespace hookline::test {

// A temporary folder that goes away with the object.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::string folder() const { return folder_.string(); }
  std::string path(std::string_view name) const { return (folder_ / name).string(); }
  // Returns the file's path.
  std::string write(std::string_view name, std::string_view contents) const;

 private:
  std::filesystem::path folder_;
};

std::string contents_of(const std::filesystem::path& file);

}  // namespace hookline::test

#endif
