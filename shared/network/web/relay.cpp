#include <netinet/tcp.h>

#include <boost/asio/posix/stream_descriptor.hpp>

#include "transport/stream_frames.hpp"
#include "web/beast.hpp"

namespace hookline {
namespace {

struct Link {
  WebSocket socket;
  std::unique_ptr<Transport> end;
  std::shared_ptr<void> kept;
  std::uint64_t* heard = nullptr;
  asio::posix::stream_descriptor bell{socket.get_executor(), dup(end->descriptors().front())};
  asio::steady_timer pulse{socket.get_executor()};
  int loose_frames = 0;  // since the last pulse, of those that nothing else would limit
  int pulses_writing = -1;
  bool is_quiet = true;
  bool is_over = false;
};

// A coroutine needs its own copy of what it shares.
// NOLINTBEGIN(performance-unnecessary-value-param)
Task read_frames(std::shared_ptr<Link> link, std::size_t most_waiting) {
  constexpr int kMostLooseFrames = 400;
  beast::flat_buffer buffer;
  beast::error_code error;
  while (link->end->queued_bytes(kServerPeer) <= most_waiting) {
    const std::size_t size = co_await link->socket.async_read(buffer, noting(error));
    if (error) break;
    if (link->heard != nullptr) *link->heard += size + 2;
    const ByteSpan frame(static_cast<const std::uint8_t*>(buffer.data().data()), size);
    const bool is_loose = size <= 1 || channel_of(frame) == Channel::kUnreliable;
    if (is_loose && link->heard == nullptr && ++link->loose_frames > kMostLooseFrames) break;
    if (size > 1) link->end->send(kServerPeer, channel_of(frame), frame.subspan(1));
    buffer.clear();
  }
  link->end->disconnect(kServerPeer, code_in_close(link->socket.reason().code));
}

// Nothing is taken from the end while a write waits. Of the unreliable packets that have gathered
// by then, only the newest is worth sending.
Task write_frames(std::shared_ptr<Link> link) {
  beast::error_code error;
  std::optional<std::uint32_t> parting;
  while (!parting) {
    co_await link->bell.async_wait(asio::posix::descriptor_base::wait_read, noting(error));
    std::vector<Bytes> frames;
    link->end->poll([&](const Transport::Event& event) {
      if (event.kind == Transport::Event::kDisconnected) parting = event.code;
      if (event.kind != Transport::Event::kPacket) return;
      if (event.channel == Channel::kUnreliable)
        std::erase_if(frames,
                      [](const Bytes& frame) { return channel_of(frame) == Channel::kUnreliable; });
      frames.push_back(frame_of(event.channel, event.packet));
    });
    if (error && frames.empty()) frames.emplace_back();
    for (const Bytes& frame : frames) {
      link->is_quiet = false;
      link->pulses_writing = 0;
      co_await link->socket.async_write(asio::buffer(frame), noting(error));
      link->pulses_writing = -1;
      if (error) parting = 0;
    }
  }
  link->is_over = true;
  link->pulse.cancel();
  const beast::websocket::close_reason reason(
      static_cast<std::uint16_t>(kFirstCloseCode + *parting));
  co_await link->socket.async_close(reason, noting(error));
  beast::get_lowest_layer(link->socket).close();
}

// Breaks silences, since a browser does not show a page its pings, and ends a link that is not
// read.
Task keep_pulse(std::shared_ptr<Link> link) {
  constexpr int kMostPulsesWriting = 20;
  beast::error_code error;
  while (!link->is_over) {
    link->pulse.expires_after(std::chrono::milliseconds(500));
    co_await link->pulse.async_wait(noting(error));
    link->loose_frames = 0;
    if (link->pulses_writing >= 0 && ++link->pulses_writing > kMostPulsesWriting)
      beast::get_lowest_layer(link->socket).close();
    if (std::exchange(link->is_quiet, true)) link->bell.cancel(error);
  }
}
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace

void relay(WebSocket socket, std::unique_ptr<Transport> end, std::size_t most_packet_bytes,
           std::shared_ptr<void> kept_meanwhile, std::uint64_t* heard) {
  constexpr int kMostUnsent = 1024;  // in the system, where nothing could be dropped any more
  constexpr int kOn = 1;
  const int number = beast::get_lowest_layer(socket).socket().native_handle();
  setsockopt(number, IPPROTO_TCP, TCP_NODELAY, &kOn, sizeof kOn);
  setsockopt(number, IPPROTO_TCP, TCP_NOTSENT_LOWAT, &kMostUnsent, sizeof kMostUnsent);
  beast::get_lowest_layer(socket).expires_never();
  socket.set_option(beast::websocket::stream_base::timeout{std::chrono::seconds(5),
                                                           std::chrono::seconds(20), true});
  socket.read_message_max(most_packet_bytes + 1);
  socket.binary(true);
  socket.auto_fragment(false);
  const auto executor = socket.get_executor();
  const auto link = std::make_shared<Link>(
      Link{std::move(socket), std::move(end), std::move(kept_meanwhile), heard});
  asio::co_spawn(executor, read_frames(link, 16 * most_packet_bytes), asio::detached);
  asio::co_spawn(executor, write_frames(link), asio::detached);
  asio::co_spawn(executor, keep_pulse(link), asio::detached);
}

}  // namespace hookline
