#ifndef HOOKLINE_OPERATIONS_WEBHOOK_HPP
#define HOOKLINE_OPERATIONS_WEBHOOK_HPP

#include <atomic>
#include <thread>

#include "server/server.hpp"

namespace hookline {

// Posts the results that wait in the database to the host's URL, from a thread of its own.
class Webhook {
 public:
  Webhook(Server& server, const Log& log);

  // For a server that has stopped: one more try at what is due, if that is quick.
  void finish(double seconds);

 private:
  struct Target {
    std::string url;
    std::string secret;
  };

  void keep_posting(const std::stop_token& stop);
  // Returns whether one was taken.
  bool post_one(const Target& target);

  Server& server_;
  const Log& log_;
  std::optional<Target> last_target_;  // read once `is_finishing_` is set
  std::atomic<bool> is_finishing_ = false;
  std::atomic<bool> has_finished_ = false;
  std::jthread thread_;
};

}  // namespace hookline

#endif
