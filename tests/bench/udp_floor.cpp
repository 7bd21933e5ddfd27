#include "udp_floor.hpp"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <sys/socket.h>

#include <array>
#include <chrono>
#include <ctime>
#include <deque>
#include <stdexcept>
#include <thread>

#include "system/descriptor.hpp"

namespace hookline::test {
namespace {

constexpr int kRate = 20;  // each way, for each player
constexpr int kSeconds = 20;
constexpr std::size_t kBytesDown = 123;
constexpr std::size_t kBytesUp = 51;

class UdpSocket {
 public:
  UdpSocket() {
    socklen_t size = sizeof address_;
    const int buffer = 4 << 20;
    setsockopt(socket_.number(), SOL_SOCKET, SO_RCVBUF, &buffer, sizeof buffer);
    if (bind(socket_.number(), reinterpret_cast<sockaddr*>(&address_), size) != 0 ||
        getsockname(socket_.number(), reinterpret_cast<sockaddr*>(&address_), &size) != 0) {
      throw std::runtime_error("cannot bind a socket");
    }
  }
  void send_to(const UdpSocket& other, std::size_t bytes) const {
    const std::array<char, kBytesDown> datagram{};
    sendto(socket_.number(), datagram.data(), bytes, 0,
           reinterpret_cast<const sockaddr*>(&other.address_), sizeof address_);
  }
  int drain() const {
    std::array<char, kBytesDown> datagram{};
    int count = 0;
    while (recv(socket_.number(), datagram.data(), datagram.size(), 0) > 0) ++count;
    return count;
  }

 private:
  Descriptor socket_{socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0), "cannot open a socket"};
  sockaddr_in address_{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
};

// Once a millisecond, for each player whose turn has come.
void take_turns(int players, const auto& each_wake, const auto& each_turn) {
  const auto start = std::chrono::steady_clock::now();
  for (int millisecond = 1, turn = 0; millisecond <= 1000 * kSeconds; ++millisecond) {
    std::this_thread::sleep_until(start + std::chrono::milliseconds(millisecond));
    each_wake();
    for (; turn < millisecond * players * kRate / 1000; ++turn) each_turn(turn % players);
  }
}

double thread_seconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

}  // namespace

void bench_udp_floor(int rooms, int players) {
  const int count = rooms * players;
  const UdpSocket server;
  const std::deque<UdpSocket> clients(count);
  const std::jthread senders([&] {
    take_turns(
        count, [] {},
        [&](int player) {
          clients[player].drain();
          clients[player].send_to(server, kBytesUp);
        });
  });
  int received = 0;
  const double before = thread_seconds();
  take_turns(
      count, [&] { received += server.drain(); },
      [&](int player) { server.send_to(clients[player], kBytesDown); });
  const double player_seconds = count * kSeconds;
  fmt::print(
      "plain UDP for {} rooms of {}: {:.3f} ms of CPU per player-second, with {:.1f} datagrams "
      "received\n",
      rooms, players, 1000 * (thread_seconds() - before) / player_seconds,
      received / player_seconds);
}

}  // namespace hookline::test
