#ifndef HOOKLINE_PLAY_LOCAL_SERVER_HPP
#define HOOKLINE_PLAY_LOCAL_SERVER_HPP

#include <filesystem>
#include <memory>
#include <vector>

#include "client/client.hpp"

namespace hookline {

struct LocalRules {
  std::string track;
  std::string mode;
  int laps = 0;
  int cars = 8;
  std::vector<std::filesystem::path> content;
  bool takes_guests = false;  // at this address
  std::string bind = "0.0.0.0";
  int port = kDefaultPort;
};

// The real server, on a thread of its own. Without guests it is reached without a socket.
class LocalServer {
 public:
  // The first of `owner`'s players owns its room. It sets how they connect.
  LocalServer(const std::filesystem::path& data, const LocalRules& rules, ClientOptions& owner);
  ~LocalServer();
  LocalServer(const LocalServer&) = delete;
  LocalServer& operator=(const LocalServer&) = delete;

  // For guests; empty if it takes none.
  const std::string& address() const { return address_; }

 private:
  struct Running;
  std::unique_ptr<Running> running_;
  std::string address_;
};

}  // namespace hookline

#endif
