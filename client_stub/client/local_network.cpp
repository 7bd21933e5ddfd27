#include "client/local_network.hpp"

#include <ifaddrs.h>
#include <netinet/in.h>

#include <algorithm>

#include "wire/messages.hpp"

namespace hookline {

LocalNetwork::LocalNetwork(const std::string& broadcast)
    : socket_(socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
              "cannot open a socket") {
  for (const std::string& host :
       broadcast.empty() ? std::vector<std::string>{"255.255.255.255", "127.255.255.255"}
                         : std::vector{broadcast}) {
    targets_.push_back(Address::resolve(host, kDiscoveryPort));
  }
  const int on = 1;
  setsockopt(socket_.number(), SOL_SOCKET, SO_BROADCAST, &on, sizeof on);
}

const std::vector<LocalNetwork::Server>& LocalNetwork::look(double now) {
  constexpr double kRemembered = 4;
  if (now >= probe_at_) {
    probe_at_ = now + 1;
    std::string probe(kProbe);
    probe.resize(kProbeBytes);
    for (const Address target : targets_) {
      const sockaddr_in to{AF_INET, htons(target.port), {target.host}};
      sendto(socket_.number(), probe.data(), probe.size(), 0,
             reinterpret_cast<const sockaddr*>(&to), sizeof to);
    }
  }
  take_answers(now);
  std::erase_if(servers_,
                [&](const Server& server) { return now - server.heard_at > kRemembered; });
  std::ranges::sort(servers_, {}, &Server::address);
  return servers_;
}

void LocalNetwork::take_answers(double now) {
  constexpr std::size_t kMostServers = 64;
  for (std::size_t count = 0; count < kMostServers; ++count) {
    Bytes answer(kProbeBytes);
    sockaddr_in from{};
    socklen_t size = sizeof from;
    if (recvfrom(socket_.number(), answer.data(), answer.size(), 0,
                 reinterpret_cast<sockaddr*>(&from), &size) < 0)
      return;
    try {
      const auto& beacon = verified<fb::Beacon>(answer);
      Address address =
          Address::from_digits(load_text(beacon.host())).value_or(Address{from.sin_addr.s_addr});
      address.port = beacon.port();
      std::erase_if(servers_,
                    [&](const Server& known) { return known.address == address.to_text(); });
      if (servers_.size() < kMostServers)
        servers_.push_back({load_text(beacon.name()), address.to_text(), beacon.players(), now});
    } catch (const InputError&) {
      // Anyone can send anything to this socket.
    }
  }
}

std::string own_network_address() {
  ifaddrs* first = nullptr;
  std::string found = "localhost";
  if (getifaddrs(&first) != 0) return found;
  for (const ifaddrs* each = first; each != nullptr && found == "localhost";
       each = each->ifa_next) {
    if (each->ifa_addr == nullptr || each->ifa_addr->sa_family != AF_INET) continue;
    const Address address{reinterpret_cast<const sockaddr_in*>(each->ifa_addr)->sin_addr.s_addr};
    if (!address.is_loopback()) found = address.host_text();
  }
  freeifaddrs(first);
  return found;
}

}  // namespace hookline
