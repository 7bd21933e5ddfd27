#include "operations/answers.hpp"

#include <nlohmann/json.hpp>
#include <regex>

#include "base/bytes.hpp"
#include "base/error.hpp"

namespace hookline {
namespace {

// Reads a text that outlives it.
struct TextReader : std::streambuf, std::istream {
  explicit TextReader(const std::string& whole) : std::istream(this) {
    char* const begin = const_cast<char*>(whole.data());
    setg(begin, begin, begin + whole.size());
  }
};

}  // namespace

HttpResponse json_answer(const Json& json, int status) {
  return {status, {{"Content-Type", "application/json"}}, json_line(json)};
}

// A request for several ranges gets the whole, as HTTP allows.
HttpResponse file_answer(const HttpRequest& request, std::shared_ptr<std::istream> file) {
  HttpResponse response{
      .headers = {{"Content-Type", "application/octet-stream"}, {"Accept-Ranges", "bytes"}},
      .file = std::move(file)};
  const long long size = response.file->seekg(0, std::ios::end).tellg();
  if (size < 0) return json_answer({{"error", "there is no such file"}}, 404);
  long long begin = 0;
  long long end = size;
  const std::string range = field_of(request.headers, "range").substr(0, 60);
  if (std::smatch parts;
      std::regex_match(range, parts, std::regex(R"(bytes=(\d{1,18})?-(\d{1,18})?)")) &&
      (parts[1].matched || parts[2].matched)) {
    const long long last = parts[2].matched ? std::stoll(parts[2]) : size;
    begin = parts[1].matched ? std::stoll(parts[1]) : std::max(size - last, 0LL);
    if (parts[1].matched) end = std::min(last + 1, size);
    if (begin >= end) {
      response = json_answer({{"error", "the range begins past the end of the file"}}, 416);
      response.headers["Content-Range"] = text("bytes */", size);
      return response;
    }
    response.status = 206;
    response.headers["Content-Range"] = text("bytes ", begin, "-", end - 1, "/", size);
  }
  response.file->seekg(begin);
  response.file_bytes = end - begin;
  return response;
}

HttpResponse Routes::answer(const HttpRequest& request) const {
  const std::string route = text(request.method, " ", request.path);
  auto found = handlers_.find(route);
  if (found == handlers_.end()) found = handlers_.find(route.substr(0, route.rfind('/') + 1) + "*");
  if (found == handlers_.end()) return json_answer({{"error", "there is no such page"}}, 404);
  try {
    return found->second(request);
  } catch (const InputError& error) {
    return json_answer({{"error", error.what()}}, 400);
  } catch (const Json::exception& error) {
    return json_answer({{"error", error.what()}}, 400);
  } catch (const std::exception& error) {
    return json_answer({{"error", error.what()}}, 503);
  }
}

void Routes::add_asset(const std::string& path, HttpFields headers, const std::string& plain,
                       const std::string& packed) {
  headers["ETag"] = text("W/\"", hash_text(checksum(bytes_of(std::span(plain)))), "\"");
  headers["Cache-Control"] = "no-cache";
  headers["Vary"] = "Accept-Encoding";
  add("GET " + path, [=](const HttpRequest& request) {
    HttpResponse response{.status = 304, .headers = headers};
    if (field_of(request.headers, "if-none-match") == headers.at("ETag")) return response;
    const bool is_packed =
        !packed.empty() &&
        field_of(request.headers, "accept-encoding").find("gzip") != std::string::npos;
    if (is_packed) response.headers["Content-Encoding"] = "gzip";
    response.status = 200;
    response.is_file_in_memory = true;
    response.file = std::make_shared<TextReader>(is_packed ? packed : plain);
    response.file_bytes = (is_packed ? packed : plain).size();
    return response;
  });
}

}  // namespace hookline
