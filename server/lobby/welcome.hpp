#ifndef HOOKLINE_LOBBY_WELCOME_HPP
#define HOOKLINE_LOBBY_WELCOME_HPP

#include "base/bytes.hpp"
#include "catalog/catalog.hpp"

namespace hookline {

// What the server offers. Refuses content that is too much for one message.
Bytes welcome_message(const Catalog& catalog, bool resumed);

}  // namespace hookline

#endif
