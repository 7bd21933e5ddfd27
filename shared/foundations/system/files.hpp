#ifndef HOOKLINE_SYSTEM_FILES_HPP
#define HOOKLINE_SYSTEM_FILES_HPP

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace hookline {

inline constexpr std::size_t kMaxTextFileBytes = 16U << 20U;

// Refuses a file that is missing, or too large.
std::string read_file(const std::filesystem::path& path, std::uintmax_t most_bytes = UINTMAX_MAX);
// The same, and one that is not UTF-8 text.
std::string read_text_file(const std::filesystem::path& path);
void write_text_file(const std::filesystem::path& path, std::string_view contents);

// Refuses to replace a file unless its name has the extension, such as ".svg", of what is written.
void check_replaceable(const std::filesystem::path& path, std::string_view extension);

// In lower case, with the dot.
std::string extension_of(const std::filesystem::path& path);
// The .toml files directly in a folder, sorted; none if there is no such folder.
std::vector<std::filesystem::path> toml_files_in(const std::filesystem::path& folder);

}  // namespace hookline

#endif
