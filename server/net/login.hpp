#ifndef HOOKLINE_NET_LOGIN_HPP
#define HOOKLINE_NET_LOGIN_HPP

// The server's half of the handshake in protocol/README.md. A malformed message throws InputError.

#include <variant>

#include "net/connection.hpp"
#include "transport/cipher.hpp"

namespace hookline {

struct Greeting {
  Bytes server_hello;
  Cipher cipher;
  Transcript transcript;
};

// Nothing if the client's key is unusable.
std::optional<Greeting> answer_hello(ByteSpan client_hello, const Identity& server);

// The players, or why they are turned away.
std::variant<Login, fb::Reason> check_login(ByteSpan message, const Transcript& transcript);

}  // namespace hookline

#endif
