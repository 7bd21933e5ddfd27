#ifndef HOOKLINE_SERVER_CLI_COMMANDS_HPP
#define HOOKLINE_SERVER_CLI_COMMANDS_HPP

// The commands of `hookline`. Each returns its exit code.

#include <cstdint>
#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace hookline {

struct CommonArguments {
  std::vector<std::filesystem::path> content;
  bool json = false;
};

struct ServeArguments {
  std::filesystem::path config;
  std::map<std::string_view, std::vector<std::string>> flags;  // by setting
};

struct RaceArguments {
  std::string track;
  std::string cup;
  std::string mode;
  std::string difficulty = "normal";
  std::vector<std::string> vehicles;
  std::vector<std::string> without;
  std::size_t bots = 8;
  int laps = 0;
  std::uint64_t seed = 1;
  std::filesystem::path record;
};

struct TrackCheckArguments {
  std::string track;
  std::string mode;
  std::size_t bots = 8;
  int seeds = 2;
  std::filesystem::path svg;
};

int serve_command(const CommonArguments& common, const ServeArguments& arguments);
int race_command(const CommonArguments& common, const RaceArguments& arguments);
int list_command(const CommonArguments& common);
int track_check_command(const CommonArguments& common, const TrackCheckArguments& arguments);
int replay_verify_command(const CommonArguments& common,
                          const std::vector<std::filesystem::path>& files);
int replay_info_command(const CommonArguments& common,
                        const std::vector<std::filesystem::path>& files);

}  // namespace hookline

#endif
