#include "operations/http_call.hpp"

#include <curl/curl.h>

#include <cmath>

#include "base/error.hpp"

namespace hookline {
namespace {

std::size_t keep_body(char* bytes, std::size_t /*one*/, std::size_t count, std::string* body) {
  constexpr std::size_t kLongest = 8U << 20U;
  body->append(bytes, std::min(count, kLongest - body->size()));
  return count;
}

}  // namespace

HttpResponse http_call(const std::string& address, const HttpRequest& request, double seconds,
                       bool may_use_proxy) {
  const std::unique_ptr<CURL, void (*)(CURL*)> owner(curl_easy_init(), curl_easy_cleanup);
  CURL* call = owner.get();
  curl_slist* lines =
      curl_slist_append(curl_slist_append(nullptr, "Content-Type: application/json"), "Expect:");
  for (const auto& [name, value] : request.headers)
    lines = curl_slist_append(lines, text(name, ": ", value).c_str());
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(lines, curl_slist_free_all);
  HttpResponse response;
  curl_easy_setopt(call, CURLOPT_URL, text(address, request.path).c_str());
  curl_easy_setopt(call, CURLOPT_PROTOCOLS_STR, "http,https");
  curl_easy_setopt(call, CURLOPT_CUSTOMREQUEST, request.method.c_str());
  if (request.method != "GET") curl_easy_setopt(call, CURLOPT_POSTFIELDS, request.body.c_str());
  curl_easy_setopt(call, CURLOPT_HTTPHEADER, lines);
  curl_easy_setopt(call, CURLOPT_USERAGENT, "Hookline");
  curl_easy_setopt(call, CURLOPT_TIMEOUT_MS, std::lround(1000 * seconds));
  curl_easy_setopt(call, CURLOPT_NOSIGNAL, 1L);
  if (!may_use_proxy) curl_easy_setopt(call, CURLOPT_NOPROXY, "*");
  curl_easy_setopt(call, CURLOPT_WRITEFUNCTION, keep_body);
  curl_easy_setopt(call, CURLOPT_WRITEDATA, &response.body);
  if (const CURLcode failure = curl_easy_perform(call); failure != CURLE_OK)
    return {.status = 0, .body = curl_easy_strerror(failure)};
  long status = 0;
  curl_easy_getinfo(call, CURLINFO_RESPONSE_CODE, &status);
  response.status = static_cast<int>(status);
  return response;
}

}  // namespace hookline
