#include "persistence/sql/database_address.hpp"

#include <libpq-fe.h>

#include <memory>

#include "base/error.hpp"

namespace hookline {
namespace {

constexpr std::size_t kNowhere = std::string::npos;

// As libpq reads it, the user and the password end at the first @, unless a / comes before that.
std::size_t start_of_host(const std::string& url) {
  const std::size_t start = url.find("://") + 3;
  const std::size_t mark = url.find_first_of("@/", start);
  return mark != kNowhere && url[mark] == '@' ? mark + 1 : start;
}

// A later @ means that a / or an @ in the password has ended it early.
bool has_stray_at_sign(const std::string& url) {
  const std::size_t host = start_of_host(url);
  const std::size_t stray = url.find('@', host);
  if (stray == kNowhere || url.find(':', url.find("://") + 3) > stray) return false;
  const std::size_t query = url.find('?', host);
  if (stray < query) return true;
  // In a parameter it is harmless, unless what looks like a port before it is none.
  const std::string hosts = url.substr(host, url.find_first_of("/?", host) - host);
  const std::size_t port = hosts.rfind(':');
  return port != kNowhere && hosts.find_first_not_of("0123456789]", port + 1) != kNowhere;
}

}  // namespace

DatabaseAddress::DatabaseAddress(std::string url_or_path) : address_(std::move(url_or_path)) {
  const auto is_sound_url = [&] {
    const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
        PQconninfoParse(secret_url_with_timeouts().c_str(), nullptr), PQconninfoFree);
    return options && address_.starts_with("postgres") && !has_stray_at_sign(address_);
  };
  const bool is_meant_for_postgres = address_.find("password=") != kNowhere ||
                                     address_.find("postgresql:") != kNowhere ||
                                     address_.find("postgres:") != kNowhere;
  if (is_postgres() ? is_sound_url() : !is_meant_for_postgres) return;
  refuse(
      "the database must be a file's path or a URL such as postgresql://USER:PASSWORD@HOST/NAME, "
      "with special characters percent-encoded: / as %2F, @ as %40 and % as %25");
}

// The URL's own parameters come later, and so win. SOCI leaves a URL alone only if it has some.
std::string DatabaseAddress::secret_url_with_timeouts() const {
  const std::size_t query = address_.find('?', start_of_host(address_));
  return text(address_.substr(0, query),
              "?connect_timeout=3&tcp_user_timeout=10000&keepalives_idle=10&client_encoding=UTF8",
              query == kNowhere ? "" : text("&", address_.substr(query + 1)));
}

}  // namespace hookline
