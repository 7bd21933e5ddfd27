#ifndef HOOKLINE_WEB_HTTP_LISTENER_HPP
#define HOOKLINE_WEB_HTTP_LISTENER_HPP

#include <set>

#include "transport/transport.hpp"
#include "web/http.hpp"

namespace hookline {

// Serves HTTP and WebSocket on threads of its own, within limits of size, time and number.
class HttpListener {
 public:
  struct Options {
    std::string bind;
    int port = 0;
    std::size_t most_connections = 256;
    // These may be called on any of its threads. `answer` may wait, and must not throw.
    std::function<HttpResponse(const HttpRequest&)> answer;
    std::function<int(Address)> most_from;
    // Gives the end of a MemoryNetwork for a WebSocket. Without it, there are none.
    std::function<std::unique_ptr<Transport>(std::uint32_t code, Address from)> connect;
    std::set<std::string> proxies;  // whose X-Forwarded-For is believed
  };

  // It is listening when it returns, or throws.
  explicit HttpListener(Options options);
  ~HttpListener();
  HttpListener(const HttpListener&) = delete;
  HttpListener& operator=(const HttpListener&) = delete;

  // As HOST:PORT.
  const std::string& address() const;
  // Takes no more requests, and waits up to this long for the answers that are under way.
  void close(double seconds);

 private:
  class Running;
  std::unique_ptr<Running> running_;
};

}  // namespace hookline

#endif
