#ifndef HOOKLINE_PERSISTENCE_SQL_DATABASE_ADDRESS_HPP
#define HOOKLINE_PERSISTENCE_SQL_DATABASE_ADDRESS_HPP

#include <string>

namespace hookline {

// A PostgreSQL URL, or the path of an SQLite file.
class DatabaseAddress {
 public:
  // Refuses a URL that is malformed, or in which libpq would take some of the password for a name
  // and then quote it in its errors.
  explicit DatabaseAddress(std::string url_or_path);

  bool is_postgres() const { return address_.find("://") != std::string::npos; }
  std::string name() const { return is_postgres() ? "PostgreSQL" : address_; }
  // These may hold a password.
  const std::string& secret_text() const { return address_; }
  std::string secret_url_with_timeouts() const;

 private:
  std::string address_;
};

}  // namespace hookline

#endif
