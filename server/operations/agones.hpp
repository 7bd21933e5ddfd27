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

  // Once the server has drained. Returns whether the sidecar agreed, and so will have it stopped.
  bool shut_down();

 private:
  void keep_in_touch(const std::stop_token& stop);
  void report(const Status& status);
  // Throws unless the sidecar agrees.
  std::string call(const std::string& method, const std::string& path,
                   const std::string& body = "{}") const;

  Server& server_;
  const Log& log_;
  const int port_;
  bool has_said_ready_ = false;
  double needed_at_ = 0;  // when it last had players, or was not allocated
  std::jthread thread_;
};

}  // namespace hookline

#endif
