#ifndef HOOKLINE_WEB_BEAST_HPP
#define HOOKLINE_WEB_BEAST_HPP

// Boost.Beast and Asio, which stay inside this library.

#include <utility>

#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/beast/core.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>

#include "transport/transport.hpp"

namespace hookline {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using Tcp = asio::ip::tcp;
using Task = asio::awaitable<void>;
using WebSocket = beast::websocket::stream<beast::tcp_stream, false>;

// To await an operation that leaves its failure in `error`.
inline auto noting(beast::error_code& error) {
  return asio::redirect_error(asio::use_awaitable, error);
}

// Carries packets both ways between an open WebSocket and an end of a MemoryNetwork, until either
// closes. Only a client gives `heard`, which counts the bytes that arrive.
void relay(WebSocket socket, std::unique_ptr<Transport> end, std::size_t most_packet_bytes,
           std::shared_ptr<void> kept_meanwhile, std::uint64_t* heard = nullptr);

}  // namespace hookline

#endif
