#ifndef HOOKLINE_OPERATIONS_WEB_SERVICE_HPP
#define HOOKLINE_OPERATIONS_WEB_SERVICE_HPP

#include "operations/public_pages.hpp"
#include "web/http_listener.hpp"

namespace hookline {

// The public listener: the game for browsers, its WebSocket, and the pages.
class WebService {
 public:
  // It is listening when it returns.
  WebService(Server& server, const Log& log);

 private:
  // Returns whether the game is installed.
  bool add_game();

  PublicPages pages_;
  Routes routes_;
  std::optional<HttpListener> listener_;
};

}  // namespace hookline

#endif
