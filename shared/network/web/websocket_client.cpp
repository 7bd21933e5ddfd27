#include "web/websocket_client.hpp"

#include <regex>

#include "transport/memory_transport.hpp"
#include "transport/stream_frames.hpp"
#include "web/beast.hpp"

namespace hookline {
namespace {

struct Site {
  std::string host;  // with its port
  std::string path;
  std::vector<Tcp::endpoint> endpoints;
};

// Its owner talks to one end of a MemoryNetwork, and the relay runs whenever it polls or flushes.
class WebSocketClient final : public Transport {
 public:
  WebSocketClient(Site site, const Tcp::endpoint& server, std::uint32_t code)
      : site_(std::move(site)), far_(network_.listen()), near_(network_.connect(code, {})) {
    WebSocket socket(io_);
    beast::error_code error;
    beast::get_lowest_layer(socket).socket().open(server.protocol(), error);
    number_ = beast::get_lowest_layer(socket).socket().native_handle();
    asio::co_spawn(io_, connect(std::move(socket), server, code), asio::detached);
    io_.poll();
  }

  bool poll(const Handler& handle) override {
    const std::uint64_t before = heard_;
    io_.poll();
    near_->poll(handle);
    return heard_ != before;
  }
  void send(PeerId peer, Channel channel, ByteSpan packet) override {
    near_->send(peer, channel, packet);
  }
  void disconnect(PeerId peer, std::uint32_t code) override { near_->disconnect(peer, code); }
  void drop(PeerId peer, std::uint32_t code) override {
    near_->drop(peer, code);
    flush();
  }
  void flush() override { io_.poll(); }

  bool is_stream() const override { return true; }
  std::span<const int> descriptors() const override { return {&number_, 1}; }
  std::size_t packets_held() const override { return near_->packets_held(); }
  Address address() const override { return {}; }
  double round_trip(PeerId /*peer*/) const override { return round_trip_; }
  std::size_t queued_bytes(PeerId peer) const override { return near_->queued_bytes(peer); }
  Traffic traffic() const override { return {near_->traffic().bytes_sent, heard_}; }

 private:
  Task connect(WebSocket socket, Tcp::endpoint server, std::uint32_t code) {
    beast::error_code error;
    co_await beast::get_lowest_layer(socket).async_connect(server, noting(error));
    const std::string target = text(site_.path, kSocketPath, code);
    const auto asked_at = std::chrono::steady_clock::now();
    if (!error) co_await socket.async_handshake(site_.host, target, noting(error));
    round_trip_ =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - asked_at).count();
    if (!error) relay(std::move(socket), std::move(far_), kMaxPacketBytes, nullptr, &heard_);
  }

  const Site site_;
  MemoryNetwork network_;
  std::unique_ptr<Transport> far_;
  std::unique_ptr<Transport> near_;
  std::uint64_t heard_ = 0;
  double round_trip_ = 0;
  int number_ = -1;
  asio::io_context io_{1};
};

}  // namespace

Connector websocket_connector(const std::string& url) {
  constexpr std::size_t kLongestUrl = 500;
  std::smatch parts;
  if (url.size() > kLongestUrl ||
      !std::regex_match(
          url, parts,
          std::regex(
              R"(ws://((?:\[([0-9a-fA-F:.]+)\]|([-\w.]+))(?::(\d{1,5}))?)((?:/[-\w.]+)*)/?)"))) {
    refuse(in_quotes(url), " must be ws://HOST or ws://HOST:PORT; only a browser can use wss://");
  }
  Site site{parts[1], parts[5]};
  asio::io_context io;
  beast::error_code error;
  const std::string host = parts[2].matched ? parts[2] : parts[3];
  for (const auto& found : Tcp::resolver(io).resolve(host, parts[4].matched ? parts[4].str() : "80",
                                                     Tcp::resolver::numeric_service, error))
    site.endpoints.push_back(found);
  if (site.endpoints.empty()) refuse("cannot find an address for ", in_quotes(host));
  // Each attempt tries the next of its addresses.
  return [site, attempts = std::size_t{0}](std::uint32_t code) mutable {
    return std::make_unique<WebSocketClient>(
        site, site.endpoints[attempts++ % site.endpoints.size()], code);
  };
}

}  // namespace hookline
