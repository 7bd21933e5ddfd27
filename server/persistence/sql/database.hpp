#ifndef HOOKLINE_PERSISTENCE_SQL_DATABASE_HPP
#define HOOKLINE_PERSISTENCE_SQL_DATABASE_HPP

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>

#include "base/bytes.hpp"
#include "output/table.hpp"
#include "persistence/sql/database_address.hpp"

namespace soci {
class session;
}

namespace hookline {

// The database works, but will not take these values however often it is asked.
class DataRejected : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Column {
  enum Type { kText, kWhole, kReal, kBytes };

  std::string name;
  Type type = kText;
  std::string expression;  // empty for the column of that name
};

// Bytes travel as text. One that is null reads as empty or 0.
Cell bytes_cell(ByteSpan bytes);
Bytes bytes_in(const Cell& cell);
std::string text_in(const Cell& cell);
long long whole_in(const Cell& cell);
double real_in(const Cell& cell);

// One connection, which hides what differs between SQLite and PostgreSQL. Each ? in a statement
// takes the next value, and each bytes(?) a bytes_cell(). Every failure throws. It keeps no state
// on the server between transactions, so a pooler may stand in between.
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
  // One number, from a query with one row.
  long long whole(const std::string& expression, const std::string& source, const Row& values = {});
  // `each` has the places of one row, and goes between `before` and `after` once for each.
  void run_for_rows(const std::string& before, const std::string& each, const std::string& after,
                    std::span<const Row> rows);
  // Seconds since 1970, on the one clock that all servers share.
  double now();
  bool has_table(const std::string& name);
  // Moves SQLite's log into the file itself, which is then whole without it.
  void checkpoint();

  // All of `work` or none of it. An exclusive transaction excludes shared and exclusive ones. A
  // brief one waits for neither, and is ended sooner if its server freezes.
  enum Sharing { kShared, kExclusive, kBrief };
  void transact(Sharing sharing, const std::function<void()>& work);

 private:
  Row storable(Row values);
  bool can_hold(const std::string& character);

  bool is_postgres_;
  std::unique_ptr<soci::session> session_;
  bool is_in_transaction_ = false;
  bool holds_all_characters_ = true;
  std::map<std::string, bool> holds_character_;
};

}  // namespace hookline

#endif
