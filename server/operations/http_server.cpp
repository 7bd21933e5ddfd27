#include "operations/http_server.hpp"

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "system/clock.hpp"

namespace hookline {
namespace {

using httplib::Request;
using httplib::Response;

constexpr std::size_t kMostHeadBytes = 16U << 10U;
constexpr std::size_t kMostBodyBytes = 4096;

// One request may take only so many bytes and seconds.
class LimitedStream final : public httplib::Stream {
 public:
  explicit LimitedStream(httplib::Stream& stream) : stream_(stream) {}

  bool is_too_large() const { return bytes_read_ >= kMostHeadBytes + kMostBodyBytes; }

  ssize_t read(char* bytes, std::size_t size) override {
    if (is_too_large() || seconds_now() > deadline_) return -1;
    const ssize_t count = stream_.read(bytes, size);
    bytes_read_ += std::max<ssize_t>(count, 0);
    return count;
  }
  ssize_t write(const char* bytes, std::size_t size) override {
    return is_too_large() ? -1 : stream_.write(bytes, size);
  }
  bool is_readable() const override { return stream_.is_readable(); }
  bool is_writable() const override { return stream_.is_writable(); }
  void get_remote_ip_and_port(std::string& ip, int& port) const override {
    stream_.get_remote_ip_and_port(ip, port);
  }
  void get_local_ip_and_port(std::string& ip, int& port) const override {
    stream_.get_local_ip_and_port(ip, port);
  }
  socket_t socket() const override { return stream_.socket(); }

 private:
  httplib::Stream& stream_;
  const double deadline_ = seconds_now() + 5;
  std::size_t bytes_read_ = 0;
};

// While it is full, further connections wait in the system's backlog.
class BoundedPool final : public httplib::TaskQueue {
 public:
  void enqueue(std::function<void()> task) override {
    constexpr int kMostWaiting = 256;
    while (waiting_ >= kMostWaiting) wait_for({}, 0.01);
    ++waiting_;
    threads_.enqueue([this, run = std::move(task)] {
      --waiting_;
      run();
    });
  }
  void shutdown() override { threads_.shutdown(); }

 private:
  std::atomic<int> waiting_ = 0;
  httplib::ThreadPool threads_{6};
};

// The library would read a body of any size that is chunked or compressed.
httplib::Server::HandlerResponse screen(const Request& request, Response& response) {
  auto& changed = const_cast<Request&>(request);
  // Debian's build would compress with Brotli at its slowest setting.
  changed.headers.erase("Accept-Encoding");
  if (!request.has_header("Content-Length")) changed.headers.emplace("Content-Length", "0");
  // It would apply them, unchecked, to any answer.
  changed.ranges.clear();
  const bool is_bounded =
      request.method == "GET" || request.method == "HEAD" ||
      (!request.has_header("Transfer-Encoding") && !request.has_header("Content-Encoding") &&
       request.get_header_value<std::uint64_t>("Content-Length") <= kMostBodyBytes);
  if (is_bounded) return httplib::Server::HandlerResponse::Unhandled;
  answer(response,
         {{"error",
           text("a body needs a Content-Length of at most ", kMostBodyBytes, ", and no encoding")}},
         413);
  return httplib::Server::HandlerResponse::Handled;
}

void explain_failure(const Request& /*request*/, Response& response,
                     const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const InputError& error) {
    answer(response, {{"error", error.what()}}, 400);
  } catch (const Json::exception& error) {
    answer(response, {{"error", error.what()}}, 400);
  } catch (const std::exception& error) {
    answer(response, {{"error", error.what()}}, 503);
  }
}

}  // namespace

void answer(Response& response, const Json& json, int status) {
  response.status = status;
  response.set_content(json_line(json), "application/json");
}

// A request for several ranges gets the whole, as HTTP allows.
void answer_with_file(const Request& request, Response& response,
                      const std::shared_ptr<std::ifstream>& file) {
  const ssize_t size = file->seekg(0, std::ios::end).tellg();
  ssize_t begin = 0;
  ssize_t end = size;
  if (httplib::Ranges ranges;
      httplib::detail::parse_range_header(request.get_header_value("Range"), ranges) &&
      ranges.size() == 1 && ranges.front() != httplib::Range(-1, -1)) {
    const auto [first, last] = ranges.front();
    begin = first >= 0 ? first : std::max<ssize_t>(size - last, 0);
    if (first >= 0 && last >= 0 && last < size) end = last + 1;
    if (begin >= size) {
      response.set_header("Content-Range", text("bytes */", size));
      return answer(response, {{"error", "the range begins past the end of the file"}}, 416);
    }
    response.status = 206;
    response.set_header("Content-Range", text("bytes ", begin, "-", end - 1, "/", size));
  }
  response.set_header("Accept-Ranges", "bytes");
  if (size == 0) return;
  response.set_content_provider(
      end - begin, "application/octet-stream",
      [file, begin](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        std::string part(std::min<std::size_t>(length, 1U << 16U), '\0');
        return file->seekg(begin + static_cast<std::streamoff>(offset))
                   .read(part.data(), std::ssize(part)) &&
               sink.write(part.data(), part.size());
      });
}

HttpServer::HttpServer() {
  new_task_queue = [] { return new BoundedPool; };
  // The default would let a second server share the port unnoticed.
  set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  set_tcp_nodelay(true);
  set_default_headers({{"Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'"},
                       {"X-Content-Type-Options", "nosniff"}});
  set_pre_routing_handler(screen);
  set_exception_handler(explain_failure);
}

// One request for each connection, since an idle one would hold a thread.
bool HttpServer::process_and_close_socket(socket_t socket) {
  constexpr time_t kReadSeconds = 2;
  constexpr time_t kWriteSeconds = 5;
  const bool is_answered = httplib::detail::process_client_socket(
      socket, kReadSeconds, 0, kWriteSeconds, 0, [this](httplib::Stream& stream) {
        LimitedStream limited(stream);
        bool is_closed = false;
        const bool is_done = process_request(limited, true, is_closed, nullptr);
        if (!limited.is_too_large()) return is_done;
        const std::string body = json_line({{"error", "the request's headers are too large"}});
        stream.write(text("HTTP/1.1 431 Request Header Fields Too Large\r\nConnection: close\r\n",
                          "Content-Type: application/json\r\nContent-Length: ", body.size(),
                          "\r\n\r\n", body));
        return false;
      });
  shutdown(socket, SHUT_RDWR);
  close(socket);
  return is_answered;
}

}  // namespace hookline
