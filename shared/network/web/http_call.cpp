#include "web/beast.hpp"
#include "web/http.hpp"

namespace hookline {
namespace {

Task exchange(beast::tcp_stream& stream, const Tcp::resolver::results_type& server,
              const http::request<http::string_body>& request,
              std::optional<HttpResponse>& answer) {
  co_await stream.async_connect(server, asio::use_awaitable);
  co_await http::async_write(stream, request, asio::use_awaitable);
  beast::flat_buffer buffer;
  http::response<http::string_body> response;
  co_await http::async_read(stream, buffer, response, asio::use_awaitable);
  answer.emplace().status = static_cast<int>(response.result_int());
  answer->body = std::move(response.body());
}

}  // namespace

std::optional<HttpResponse> http_call(const std::string& address, const HttpRequest& request,
                                      double seconds) {
  const std::string place = address.substr(address.starts_with("http://") ? 7 : 0);
  const std::size_t colon = place.ends_with(']') ? std::string::npos : place.rfind(':');
  std::string host = place.substr(0, colon);
  std::erase_if(host, [](char letter) { return letter == '[' || letter == ']'; });
  asio::io_context io;
  beast::error_code error;
  const auto server =
      Tcp::resolver(io).resolve(host, colon == std::string::npos ? "80" : place.substr(colon + 1),
                                Tcp::resolver::numeric_service, error);

  http::request<http::string_body> sent(http::string_to_verb(request.method), request.path, 11,
                                        request.body);
  sent.set(http::field::host, place);
  sent.set(http::field::content_type, "application/json");
  for (const auto& [name, value] : request.headers) sent.set(name, value);
  sent.prepare_payload();
  beast::tcp_stream stream(io);
  stream.expires_after(std::chrono::milliseconds(std::lround(1000 * seconds)));
  std::optional<HttpResponse> answer;
  asio::co_spawn(io, exchange(stream, server, sent, answer), asio::detached);
  io.run();
  return answer;
}

}  // namespace hookline
