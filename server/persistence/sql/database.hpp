#ifndef HOOKLINE_PERSISTENCE_SQL_DATABASE_HPP
#define HOOKLINE_PERSISTENCE_SQL_DATABASE_HPP

#include <functional>
#include <memory>
#include <string>

#include "output/table.hpp"

namespace soci {
class session;
}

namespace hookline {

// A PostgreSQL URL, or the path of an SQLite file.
class DatabaseAddress {
 public:
  // Refuses a malformed URL.
  explicit DatabaseAddress(std::string url_or_path);
  static bool is_url(const std::string& given) { return given.find("://") != std::string::npos; }

  bool is_postgres() const { return is_url(address_); }
  // It may hold a password.
  const std::string& secret_text() const { return address_; }
  std::string name() const { return is_postgres() ? "PostgreSQL" : address_; }

 private:
  std::string address_;
};

struct Column {
  enum Type { kText, kWhole, kReal };

  std::string name;
  Type type = kText;
  std::string expression;  // empty for the column of that name
};

// One connection, which hides what differs between SQLite and PostgreSQL. Each ? in a statement
// takes the next value. Every failure throws.
class Database {
 public:
  explicit Database(const DatabaseAddress& address);
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  // Returns the number of rows changed.
  long long run(const std::string& statement, const Row& values = {});
  // `source` is the query from "from" on.
  Table select(const std::vector<Column>& columns, const std::string& source,
               const Row& values = {});
  // The values of one column of text.
  std::vector<std::string> texts(const std::string& column, const std::string& source,
                                 const Row& values = {});
  bool has_table(const std::string& name);
  // Moves SQLite's log into the file itself, which is then whole without it.
  void checkpoint();

  // All of `work` or none of it. An exclusive transaction waits for every other exclusive one.
  enum Sharing { kShared, kExclusive };
  void transact(Sharing sharing, const std::function<void()>& work);

 private:
  bool is_postgres_;
  std::unique_ptr<soci::session> session_;
};

}  // namespace hookline

#endif
