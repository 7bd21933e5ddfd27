#include "client/server_address.hpp"

#include "transport/enet_transport.hpp"
#include "transport/stream_frames.hpp"
#include "web/websocket_client.hpp"

namespace hookline {

void set_server(ClientOptions& options, const std::string& address) {
  if (address.find("://") != std::string::npos) {
    options.connect = websocket_connector(address);
    return;
  }
  // Only on the usual port is it known where the page would be.
  const std::string usual_port = text(":", kDefaultPort);
  const std::string host =
      address.substr(0, address.size() - (address.ends_with(usual_port) ? usual_port.size() : 0));
  if (host.ends_with(']') || host.find(':') == std::string::npos)
    options.fallback = websocket_connector(text("ws://", host, ":", kDefaultWebPort));
  try {
    options.server = Address::parse(address);
  } catch (const InputError&) {
    if (!options.fallback) throw;
    options.connect = std::exchange(options.fallback, {});  // as it has only IPv6
  }
}

std::unique_ptr<Transport> connect_directly(Address server, std::uint32_t code) {
  return connect_with_enet(server, code);
}

}  // namespace hookline
