#ifndef HOOKLINE_PLAY_LOCAL_SERVER_HPP
#define HOOKLINE_PLAY_LOCAL_SERVER_HPP

#include <filesystem>
#include <memory>
#include <vector>

#include "transport/memory_transport.hpp"

namespace hookline {

struct LocalRules {
  std::string track;
  std::string mode;
  int laps = 0;
  int cars = 8;
  bool open_all_stages = false;
  std::vector<std::filesystem::path> content;

  friend bool operator==(const LocalRules&, const LocalRules&) = default;
};

// The real server, on a thread of its own, and reached without a socket.
class LocalServer {
 public:
  LocalServer(const std::filesystem::path& data, const LocalRules& rules);
  ~LocalServer();
  LocalServer(const LocalServer&) = delete;
  LocalServer& operator=(const LocalServer&) = delete;

  MemoryNetwork network() const;

 private:
  struct Running;
  std::unique_ptr<Running> running_;
};

}  // namespace hookline

#endif
