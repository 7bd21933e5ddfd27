#ifndef HOOKLINE_CLIENT_ITINERARY_HPP
#define HOOKLINE_CLIENT_ITINERARY_HPP

#include <deque>
#include <memory>

#include "transport/transport.hpp"
#include "wire/messages.hpp"

namespace hookline {

struct ClientOptions;

// Where a client connects next: to the address that it was given, to the server of a fleet that it
// was sent to, or to each of the others that it has heard of in turn.
class Itinerary {
 public:
  std::unique_ptr<Transport> connect(const ClientOptions& options);

  void take(const fb::FleetT& fleet);
  bool knows_others() const { return !others_.empty(); }
  // Returns whether it can be reached in the way that the present one was.
  bool go_to(const fb::ServerPlaceT& server);
  void try_another(bool was_unanswered);

 private:
  std::string address_of(const fb::ServerPlaceT& server) const;

  std::string present_;  // here and below, empty for the one that it was given
  std::deque<std::string> others_;
  bool uses_fallback_ = false;
  bool is_on_stream_ = false;
};

}  // namespace hookline

#endif
