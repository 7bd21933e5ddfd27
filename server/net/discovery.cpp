#include "net/discovery.hpp"

#include <netinet/in.h>

#include "wire/messages.hpp"

namespace hookline {

Discovery::Discovery(bool is_wanted, const std::string& name, Address served, const Log& log)
    : name_(name), served_(served) {
  if (!is_wanted || (served.host != INADDR_ANY && !served.is_private() && !served.is_loopback()))
    return;
  const int socket = socket_
                         .emplace(::socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
                                  "cannot open a socket")
                         .number();
  const int on = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  const sockaddr_in address{
      AF_INET,
      htons(kDiscoveryPort),
      {served.is_loopback() ? Address::resolve("127.255.255.255", 0).host : INADDR_ANY}};
  if (bind(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0) {
    log.warn("the server cannot be found on the local network, as UDP port ", kDiscoveryPort,
             " is taken");
    socket_.reset();
  }
}

void Discovery::answer(double now, const std::function<std::size_t()>& count_players) {
  constexpr int kMostAtOnce = 32;
  if (!socket_ || now < answer_at_) return;
  answer_at_ = now + 0.2;
  std::string probe(kProbeBytes, '\0');
  for (int count = 0; count < kMostAtOnce; ++count) {
    sockaddr_in from{};
    socklen_t size = sizeof from;
    auto* plain = reinterpret_cast<sockaddr*>(&from);
    const ssize_t bytes = recvfrom(socket_->number(), probe.data(), probe.size(), 0, plain, &size);
    if (bytes < 0) return;
    const Address sender{from.sin_addr.s_addr};
    if (bytes < std::ssize(probe) || !probe.starts_with(kProbe) ||
        !(sender.is_private() || sender.is_loopback()))
      continue;
    fb::BeaconT beacon;
    beacon.name = name_;
    if (served_.host != INADDR_ANY) beacon.host = served_.host_text();
    beacon.port = served_.port;
    beacon.players = static_cast<std::uint16_t>(count_players());
    const Bytes message = encode(fb::Kind::Welcome, beacon);
    sendto(socket_->number(), &message[1], message.size() - 1, 0, plain, size);
  }
}

}  // namespace hookline
