// The browser's own WebSocket as a transport.

#include <emscripten/websocket.h>

#include <deque>

#include "client/server_address.hpp"
#include "page.hpp"
#include "transport/stream_frames.hpp"

namespace hookline {
namespace {

class BrowserSocket final : public Transport {
 public:
  explicit BrowserSocket(const std::string& url) {
    EmscriptenWebSocketCreateAttributes attributes{url.c_str(), nullptr, true};
    socket_ = emscripten_websocket_new(&attributes);
    emscripten_websocket_set_onopen_callback(
        socket_, this, [](int, const EmscriptenWebSocketOpenEvent*, void* self) {
          static_cast<BrowserSocket*>(self)->is_open_ = true;
          return static_cast<BrowserSocket*>(self)->take({});
        });
    emscripten_websocket_set_onmessage_callback(
        socket_, this, [](int, const EmscriptenWebSocketMessageEvent* message, void* self) {
          return static_cast<BrowserSocket*>(self)->take({.kind = Event::kPacket},
                                                         {message->data, message->numBytes});
        });
    emscripten_websocket_set_onclose_callback(
        socket_, this, [](int, const EmscriptenWebSocketCloseEvent* close, void* self) {
          static_cast<BrowserSocket*>(self)->is_open_ = false;
          return static_cast<BrowserSocket*>(self)->take(
              {.kind = Event::kDisconnected, .code = code_in_close(close->code)});
        });
  }
  ~BrowserSocket() override { emscripten_websocket_delete(socket_); }
  BrowserSocket(const BrowserSocket&) = delete;
  BrowserSocket& operator=(const BrowserSocket&) = delete;

  bool poll(const Handler& handle) override {
    const bool is_alive = !inbox_.empty();
    for (auto& [event, frame] : std::exchange(inbox_, {})) {
      if (event.kind == Event::kPacket && frame.empty()) continue;
      if (!frame.empty()) {
        event.channel = channel_of(frame);
        event.packet = std::span(frame).subspan(1);
      }
      handle(event);
    }
    return is_alive;
  }
  void send(PeerId peer, Channel channel, ByteSpan packet) override {
    constexpr std::size_t kStalled = 2048;
    if (!is_open_ || (channel == Channel::kUnreliable && queued_bytes(peer) > kStalled)) return;
    Bytes frame = frame_of(channel, packet);
    traffic_.bytes_sent += frame.size();
    emscripten_websocket_send_binary(socket_, frame.data(), frame.size());
  }
  void disconnect(PeerId /*peer*/, std::uint32_t code) override {
    emscripten_websocket_close(socket_, static_cast<unsigned short>(kFirstCloseCode + code), "");
  }
  void drop(PeerId peer, std::uint32_t code) override { disconnect(peer, code); }
  void flush() override {}

  bool is_stream() const override { return true; }
  std::span<const int> descriptors() const override { return {&socket_, 1}; }
  std::size_t packets_held() const override { return std::numeric_limits<int>::max(); }
  Address address() const override { return {}; }
  double round_trip(PeerId /*peer*/) const override { return 0; }
  std::size_t queued_bytes(PeerId /*peer*/) const override {
    std::array<std::size_t, 2> bytes{};  // Emscripten writes 64 bits
    emscripten_websocket_get_buffered_amount(socket_, bytes.data());
    return bytes[0];
  }
  Traffic traffic() const override { return traffic_; }

 private:
  bool take(Event event, ByteSpan frame = {}) {
    traffic_.bytes_received += frame.size();
    inbox_.emplace_back(event, Bytes(frame.begin(), frame.end()));
    page().call<void>("wake");
    return true;
  }

  int socket_ = 0;
  bool is_open_ = false;
  std::deque<std::pair<Event, Bytes>> inbox_;
  Traffic traffic_;
};

}  // namespace

void set_server(ClientOptions& options, const std::string& address) {
  options.connect = [address](std::uint32_t code) {
    return std::make_unique<BrowserSocket>(text(address, kSocketPath, code));
  };
}

std::unique_ptr<Transport> connect_directly(Address /*server*/, std::uint32_t /*code*/) {
  refuse("a browser cannot use UDP");
}

}  // namespace hookline
