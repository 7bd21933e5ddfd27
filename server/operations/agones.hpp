#ifndef HOOKLINE_OPERATIONS_AGONES_HPP
#define HOOKLINE_OPERATIONS_AGONES_HPP

#include <condition_variable>
#include <thread>

#include "server/server.hpp"

namespace hookline {

// Keeps the Agones sidecar informed through its REST SDK, and drains the server when its time is
// over.
class Agones {
 public:
  Agones(Server& server, const Log& log);

  // Puts the address and the ports that Agones has given this server in place of `advertise =
  // "agones"`. It waits for the sidecar.
  static void find_address(Settings& settings, const Log& log);

  // Once the server has drained. Returns whether the sidecar agreed, and so will have it stopped.
  bool shut_down();

 private:
  void keep_in_touch(const std::stop_token& stop);
  void report(const Status& status);
  // Returns whether it should be given no more players.
  bool retire_if_spare(bool is_spare, const std::string& allocated_at);

  Server& server_;
  const Log& log_;
  bool has_said_ready_ = false;
  double needed_at_ = 0;  // when it last had players, was allocated anew, or was not allocated
  std::string allocated_at_;
  std::jthread thread_;
};

}  // namespace hookline

#endif
