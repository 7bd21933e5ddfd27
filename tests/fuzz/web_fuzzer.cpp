// Requests and WebSocket frames, into a real listener on loopback.

#include <arpa/inet.h>
#include <sys/socket.h>

#include <array>
#include <stdexcept>

#include "fuzzed_messages.hpp"
#include "system/descriptor.hpp"
#include "transport/memory_transport.hpp"
#include "web/http_listener.hpp"

namespace hookline::test {
namespace {

std::vector<Bytes> valid_requests() {
  using namespace std::string_view_literals;
  std::vector<Bytes> requests;
  for (
      const std::string_view request :
      {"GET /a%20b/../c?x=1&y=%C3%A9+z HTTP/1.1\r\nHost: h\r\nX-Forwarded-For: 1.2.3.4, 5.6.7.8\r\n\r\n"sv,
       "HEAD / HTTP/1.0\r\n\r\n"sv, "POST /p HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}"sv,
       "POST /p HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n0\r\n\r\n"sv,
       "GET /socket/7 HTTP/1.1\r\nHost: h\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
       "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"sv,
       "\x82\x83\0\0\0\0\1hi"sv, "\x82\x80\0\0\0\0"sv, "\x88\x82\0\0\0\0\x0F\xA1"sv}) {
    requests.emplace_back(request.begin(), request.end());
  }
  return requests;
}

class FuzzedListener {
 public:
  void play(FuzzedDataProvider& data) {
    const Descriptor socket(::socket(AF_INET, SOCK_STREAM, 0), "cannot open a socket");
    const sockaddr_in place{AF_INET, htons(address_.port), {address_.host}};
    // Closing with a reset leaves no port waiting.
    const linger at_once{1, 0};
    setsockopt(socket.number(), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
    if (connect(socket.number(), reinterpret_cast<const sockaddr*>(&place), sizeof place) != 0) {
      throw std::logic_error("the listener is gone");
    }
    std::array<char, 4096> answer{};
    for (int turn = 0; turn < 4 && data.remaining_bytes() > 0; ++turn) {
      const Bytes message = fuzzed_message(data, valid_);
      send(socket.number(), message.data(), message.size(), MSG_NOSIGNAL);
    }
    shutdown(socket.number(), SHUT_WR);
    while (recv(socket.number(), answer.data(), answer.size(), 0) > 0) {
    }
    server_->poll([](const Transport::Event& /*event*/) {});
  }

 private:
  std::vector<Bytes> valid_ = valid_requests();
  MemoryNetwork network_;
  std::unique_ptr<Transport> server_ = network_.listen();
  HttpListener listener_{
      {.bind = "127.0.0.1",
       .answer = [](const HttpRequest& request) { return HttpResponse{.body = request.path}; },
       .most_from = [](Address /*from*/) { return 100; },
       .connect = [this](std::uint32_t code, Address from) { return network_.connect(code, from); },
       .proxies = {"127.0.0.1"}}};
  Address address_ = Address::resolve(
      "127.0.0.1", static_cast<std::uint16_t>(
                       std::stoi(listener_.address().substr(listener_.address().find(':') + 1))));
};

}  // namespace
}  // namespace hookline::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static hookline::test::FuzzedListener listener;
  FuzzedDataProvider data(bytes, size);
  listener.play(data);
  return 0;
}
