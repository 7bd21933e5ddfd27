#include "client/itinerary.hpp"

#include <algorithm>

#include "client/server_address.hpp"

namespace hookline {

std::unique_ptr<Transport> Itinerary::connect(const ClientOptions& options) {
  ClientOptions other;
  try {
    if (!present_.empty()) set_server(other, present_);
  } catch (const InputError&) {
    present_.clear();
  }
  const ClientOptions& way = present_.empty() ? options : other;
  const auto& connector =
      uses_fallback_ && present_.empty() && way.fallback ? way.fallback : way.connect;
  std::unique_ptr transport =
      connector ? connector(kProtocolVersion)
                : connect_directly(options.relay ? options.relay(way.server) : way.server,
                                   kProtocolVersion);
  is_on_stream_ = transport->is_stream();
  return transport;
}

std::string Itinerary::address_of(const fb::ServerPlaceT& server) const {
  if (!is_on_stream_) return server.address;
  return server.web.starts_with("ws://") || server.web.starts_with("wss://") ? server.web : "";
}

void Itinerary::take(const fb::FleetT& fleet) {
  constexpr std::size_t kMostKept = 8;
  others_.clear();
  for (const auto& server : fleet.servers) {
    const std::string address = address_of(*server);
    if (address.empty() || others_.size() == kMostKept) continue;
    // In an order of its own, so that those who lose one server do not all turn to the same other.
    others_.insert(others_.begin() +
                       static_cast<std::ptrdiff_t>(unpredictable_number() % (others_.size() + 1)),
                   address);
  }
  if (!present_.empty()) others_.emplace_back();
}

bool Itinerary::go_to(const fb::ServerPlaceT& server) {
  const std::string address = address_of(server);
  if (address.empty()) return false;
  // If that one does not answer, the one that named it is the best to ask again.
  std::erase(others_, address);
  if (address != present_) others_.push_front(std::exchange(present_, address));
  return true;
}

void Itinerary::try_another(bool was_unanswered) {
  if (was_unanswered && present_.empty()) uses_fallback_ = !uses_fallback_;
  others_.push_back(present_);
  present_ = others_.front();
  others_.pop_front();
}

}  // namespace hookline
