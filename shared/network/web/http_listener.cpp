// One thread does all the waiting for sockets, and a few others make the answers, so that no slow
// visitor holds a thread and no slow answer holds a player's packets.

#include "web/http_listener.hpp"

#include <boost/asio/ip/v6_only.hpp>
#include <boost/asio/thread_pool.hpp>
#include <charconv>
#include <thread>

#include "system/clock.hpp"
#include "transport/stream_frames.hpp"
#include "web/beast.hpp"

namespace hookline {
namespace {

using Incoming = http::request<http::string_body>;

constexpr std::size_t kMostHeadBytes = 16U << 10U;
constexpr std::size_t kMostBodyBytes = 4096;
constexpr std::size_t kPartBytes = 64U << 10U;
constexpr int kMostAnswering = 128;
constexpr std::chrono::seconds kPatience(5);

HttpResponse failure(int status, std::string_view words) {
  return {status, {{"Content-Type", "application/json"}}, text(R"({"error":")", words, "\"}\n")};
}

using Ip = asio::ip::address;

Ip unmapped(const Ip& ip) {
  return ip.is_v6() && ip.to_v6().is_v4_mapped() ? make_address_v4(asio::ip::v4_mapped, ip.to_v6())
                                                 : ip;
}

// Limits and bans go by 32 bits. An IPv6 visitor has a whole /64, which is hashed into the range
// that IPv4 reserves.
Address address_of(const Ip& ip) {
  if (ip.is_v4()) return {htonl(ip.to_v4().to_uint())};
  if (ip.is_loopback()) return {htonl(INADDR_LOOPBACK)};
  const auto bytes = ip.to_v6().to_bytes();
  return {
      htonl(0xF0000000U | static_cast<std::uint32_t>(checksum(std::span(bytes).first(8)) >> 36U))};
}

std::string unescaped(std::string_view words) {
  std::string plain;
  for (std::size_t at = 0; at < words.size(); ++at) {
    std::uint8_t byte = 0;
    const char* const digits = words.data() + at + 1;
    const bool is_escape = words[at] == '%' && at + 2 < words.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    plain += is_escape ? static_cast<char>(byte) : (words[at] == '+' ? ' ' : words[at]);
    at += is_escape ? 2 : 0;
  }
  return plain;
}

HttpRequest plain_request(const Incoming& incoming) {
  HttpRequest request{.method = incoming.method_string(), .body = incoming.body()};
  if (request.method == "HEAD") request.method = "GET";
  std::istringstream target(incoming.target());
  std::getline(target, request.path, '?');
  for (std::string pair; std::getline(target, pair, '&');) {
    const std::size_t name = std::min(pair.find('='), pair.size());
    request.query.emplace(unescaped(pair.substr(0, name)),
                          unescaped(pair.substr(std::min(name + 1, pair.size()))));
  }
  for (const auto& field : incoming) {
    std::string name = field.name_string();
    for (char& letter : name)
      letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    request.headers.emplace(name, field.value());
  }
  return request;
}

}  // namespace

class HttpListener::Running {
 public:
  explicit Running(Options options) : options_(std::move(options)) {
    for (const std::string& proxy : options_.proxies) {
      beast::error_code error;
      proxies_.insert(unmapped(asio::ip::make_address(proxy, error)));
      if (error) refuse("the proxy ", in_quotes(proxy), " is not an IP address");
    }
    Tcp::endpoint wanted =
        *Tcp::resolver(io_)
             .resolve(options_.bind, text(options_.port), Tcp::resolver::numeric_service)
             .begin();
    beast::error_code no_ipv6;
    acceptor_.open(wanted.protocol(), no_ipv6);
    // On a system without IPv6, "::" still means every address.
    if (no_ipv6 && wanted.address().is_unspecified()) {
      wanted.address(asio::ip::address_v4::any());
      acceptor_.open(Tcp::v4());
    }
    acceptor_.set_option(Tcp::acceptor::reuse_address(true));
    if (wanted.address().is_v6()) acceptor_.set_option(asio::ip::v6_only(false));
    acceptor_.bind(wanted);
    acceptor_.listen();
    address = (std::ostringstream() << acceptor_.local_endpoint()).str();
    asio::co_spawn(io_, accept(), asio::detached);
    thread_ = std::thread([this] { io_.run(); });
  }
  ~Running() {
    io_.stop();
    thread_.join();
    workers_.join();
  }
  Running(const Running&) = delete;
  Running& operator=(const Running&) = delete;

  void close(double seconds) {
    asio::post(io_, [this] { acceptor_.close(); });
    for (const double end = seconds_now() + seconds;
         census_.use_count() > 1 && seconds_now() < end;)
      wait_for({}, 0.002);
  }

  std::string address;

 private:
  // It counts against the address until the result is let go. Null if that has too many.
  std::shared_ptr<void> admit(const Ip& ip) {
    constexpr int kMostRequests = 300;
    constexpr double kInSeconds = 10;
    const Address from = address_of(ip);
    if (seconds_now() > counted_until_) {
      counted_until_ = seconds_now() + kInSeconds;
      requests_from_.clear();
    }
    if (options_.most_from && !proxies_.contains(ip) &&
        ((open_from_.contains(from.host) && open_from_[from.host] >= options_.most_from(from)) ||
         (!from.is_private() && ++requests_from_[from.host] > kMostRequests))) {
      return nullptr;
    }
    ++open_from_[from.host];
    return {this, [host = from.host](Running* self) {
              if (--self->open_from_[host] == 0) self->open_from_.erase(host);
            }};
  }

  Task accept() {
    while (acceptor_.is_open()) {
      beast::error_code error;
      Tcp::socket socket = co_await acceptor_.async_accept(noting(error));
      if (error) {
        asio::steady_timer rest(io_,
                                std::chrono::milliseconds(50));  // for descriptors to come free
        co_await rest.async_wait(noting(error));
        continue;
      }
      const Ip from = unmapped(socket.remote_endpoint(error).address());
      std::shared_ptr<void> admission = error ? nullptr : admit(from);
      if (!admission) continue;
      // Those who never ask for anything cannot keep others out.
      if (std::cmp_greater(census_.use_count(), options_.most_connections)) {
        if (silent_.empty()) continue;
        silent_.extract(silent_.begin()).mapped()->close();
      }
      asio::co_spawn(io_,
                     serve(beast::tcp_stream(std::move(socket)), from,
                           std::make_shared<Pass>(Pass{census_, std::move(admission)})),
                     asio::detached);
    }
  }

  // What a connection is counted by.
  using Pass = std::array<std::shared_ptr<void>, 2>;

  // A proxy adds its own visitor last. Whatever comes before that, the visitor may have made up.
  Ip visitor_behind(const Ip& from, const Incoming& incoming) const {
    if (!proxies_.contains(from)) return from;
    std::string last;
    for (const auto& field : incoming) {
      if (beast::iequals(field.name_string(), "X-Forwarded-For")) last = field.value();
    }
    beast::error_code error;
    const auto ip = asio::ip::make_address(last.substr(last.find_last_of(", ") + 1), error);
    return error ? from : unmapped(ip);
  }

  // NOLINTBEGIN(performance-unnecessary-value-param): a coroutine needs its own copy
  Task serve(beast::tcp_stream stream, Ip from, std::shared_ptr<Pass> pass) {
    beast::flat_buffer buffer;
    http::request_parser<http::string_body> parser;
    parser.header_limit(kMostHeadBytes);
    parser.body_limit(kMostBodyBytes);
    beast::error_code error;
    stream.expires_after(kPatience);
    const std::uint64_t number = accepted_++;
    silent_[number] = &stream;
    co_await http::async_read(stream, buffer, parser, noting(error));
    silent_.erase(number);
    const Incoming& incoming = parser.get();
    if (const Ip visitor = visitor_behind(from, incoming); visitor != from)
      (*pass)[1] = admit(from = visitor);

    HttpResponse response;
    if (error == http::error::header_limit) {
      response = failure(431, "the request's headers are too large");
    } else if (error == http::error::body_limit ||
               incoming.count(http::field::content_encoding) != 0) {
      response =
          failure(413, text("a body may have at most ", kMostBodyBytes, " bytes, and no encoding"));
    } else if (error) {
      response = failure(400, "the request cannot be read");
    } else if (!(*pass)[1]) {
      response = failure(429, "there are too many requests from your address");
    } else if (options_.connect && incoming.target().starts_with(kSocketPath)) {
      co_return co_await upgrade(std::move(stream), incoming, address_of(from), pass);
    } else if (answering_ >= kMostAnswering) {
      response = failure(503, "the server is busy");
    } else {
      const HttpRequest request = plain_request(incoming);
      const std::function<void()> work = [&] { response = options_.answer(request); };
      ++answering_;
      co_await aside(work);
      --answering_;
    }
    co_await send(stream, response, incoming.method() != http::verb::head);
    // Closing with bytes unread would reset the connection, and lose the answer.
    stream.socket().shutdown(Tcp::socket::shutdown_send);
    stream.expires_after(std::chrono::seconds(1));
    for (;;) co_await stream.async_read_some(buffer.prepare(kMostBodyBytes), asio::use_awaitable);
  }

  Task upgrade(beast::tcp_stream stream, const Incoming& incoming, Address from,
               std::shared_ptr<Pass> pass) {
    constexpr std::size_t kMostPacketBytes = 4096;
    const std::string_view digits = std::string_view(incoming.target()).substr(kSocketPath.size());
    std::uint32_t code = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), code);
    WebSocket socket(std::move(stream));
    co_await socket.async_accept(incoming, asio::use_awaitable);
    relay(std::move(socket), options_.connect(code, from), kMostPacketBytes, pass);
  }
  // NOLINTEND(performance-unnecessary-value-param)

  static Task run(const std::function<void()>& work) { co_return work(); }

  Task aside(const std::function<void()>& work) {
    co_await asio::co_spawn(workers_, run(work), asio::use_awaitable);
  }

  Task send(beast::tcp_stream& stream, const HttpResponse& response, bool has_body) {
    http::response<http::empty_body> head(static_cast<http::status>(response.status), 11);
    head.set("Content-Security-Policy",
             "default-src 'none'; style-src 'self'; script-src 'self'; connect-src 'self'; "
             "form-action 'self'");
    head.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) head.set(name, value);
    const std::size_t size = response.file ? response.file_bytes : response.body.size();
    head.content_length(size);
    head.keep_alive(false);
    std::string part = (std::ostringstream() << head.base()).str();
    if (has_body) part += response.body;
    std::size_t left = has_body ? response.file_bytes : 0;
    const std::function<void()> read_part = [&] {
      part.resize(std::min(left, kPartBytes));
      left = response.file->read(part.data(), std::ssize(part)) ? left - part.size() : 0;
    };
    for (;;) {
      stream.expires_after(kPatience * (1 + part.size() / kPartBytes));
      co_await asio::async_write(stream, asio::buffer(part), asio::use_awaitable);
      if (left == 0) break;
      if (response.is_file_in_memory) {
        read_part();
      } else {
        co_await aside(read_part);
      }
    }
  }

  const Options options_;
  std::set<Ip> proxies_;
  std::map<std::uint32_t, int> requests_from_;
  double counted_until_ = 0;
  std::uint64_t accepted_ = 0;
  std::map<std::uint64_t, beast::tcp_stream*>
      silent_;  // whose requests have not come, oldest first
  std::map<std::uint32_t, int> open_from_;
  const std::shared_ptr<void> census_ = std::make_shared<int>();  // each connection holds a copy
  int answering_ = 0;
  asio::io_context io_;
  Tcp::acceptor acceptor_{io_};
  asio::thread_pool workers_{6};
  std::thread thread_;
};

HttpListener::HttpListener(Options options)
    : running_(std::make_unique<Running>(std::move(options))) {}
HttpListener::~HttpListener() = default;

const std::string& HttpListener::address() const { return running_->address; }
void HttpListener::close(double seconds) { running_->close(seconds); }

}  // namespace hookline
