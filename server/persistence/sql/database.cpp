#include "persistence/sql/database.hpp"

// Debian's SOCI would include Boost for types that are not used here, without depending on it.
#include <soci/soci-config.h>
#undef SOCI_HAVE_BOOST

#include <soci/postgresql/soci-postgresql.h>
#include <soci/soci.h>
#include <soci/sqlite3/soci-sqlite3.h>

#include <algorithm>

#include "base/error.hpp"

namespace hookline {
namespace {

// The URL's own parameters come later, and so win. SOCI leaves a URL alone only if it has some.
std::string with_timeouts(const std::string& url) {
  const std::size_t query = url.find('?');
  return text(url.substr(0, query),
              "?connect_timeout=3&tcp_user_timeout=10000&keepalives_idle=10&client_encoding=UTF8",
              query == std::string::npos ? "" : text("&", url.substr(query + 1)));
}

std::string with_named_places(const std::string& statement) {
  std::string named;
  int count = 0;
  for (const char letter : statement) {
    named += letter == '?' ? text(":p", ++count) : std::string(1, letter);
  }
  return named;
}

template <class Use>
void with_value(Cell& cell, Use use) {
  std::visit(
      [&]<class Value>(Value& value) {
        if constexpr (!std::is_same_v<Value, std::monostate>) use(value);
      },
      cell);
}

// SOCI reads and writes through references, so the cells stay in place while a statement runs.
class Statement {
 public:
  Statement(soci::session& session, const std::string& words, Row values, Row outputs)
      : values_(std::move(values)),
        outputs_(std::move(outputs)),
        are_given_(values_.size(), soci::i_ok),
        are_found_(outputs_.size()),
        statement_(session) {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (values_[i] == Cell{}) {
        values_[i] = "";
        are_given_[i] = soci::i_null;
      }
      with_value(values_[i],
                 [&](auto& value) { statement_.exchange(soci::use(value, are_given_[i])); });
    }
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      with_value(outputs_[i],
                 [&](auto& value) { statement_.exchange(soci::into(value, are_found_[i])); });
    }
    statement_.alloc();
    statement_.prepare(with_named_places(words), soci::details::st_one_time_query);
    statement_.define_and_bind();
  }

  std::vector<Row> execute() {
    std::vector<Row> rows;
    for (bool has_row = statement_.execute(true); has_row && !outputs_.empty();
         has_row = statement_.fetch()) {
      Row& row = rows.emplace_back(outputs_);
      for (std::size_t i = 0; i < row.size(); ++i) {
        if (are_found_[i] == soci::i_null) row[i] = {};
      }
    }
    return rows;
  }
  long long rows_changed() { return statement_.get_affected_rows(); }

 private:
  Row values_;
  Row outputs_;
  std::vector<soci::indicator> are_given_;
  std::vector<soci::indicator> are_found_;
  soci::statement statement_;
};

// SOCI's messages go on to quote the statement and its values.
template <class Work>
auto plainly_failing(Work work) {
  try {
    return work();
  } catch (const soci::soci_error& error) {
    std::string cause = error.get_error_message();
    if (cause.starts_with("sqlite3_")) cause.erase(0, cause.find(": ") + 2);
    std::erase(cause, '\t');
    std::ranges::replace(cause, '\n', ' ');
    throw std::runtime_error(cause);
  }
}

}  // namespace

DatabaseAddress::DatabaseAddress(std::string url_or_path) : address_(std::move(url_or_path)) {
  if (!is_postgres()) return;
  // libpq's own complaint would show the password.
  PQconninfoOption* options = PQconninfoParse(with_timeouts(address_).c_str(), nullptr);
  if (options == nullptr || !address_.starts_with("postgres")) {
    PQconninfoFree(options);
    refuse(
        "the database must be a file's path or a URL such as postgresql://USER:PASSWORD@HOST/NAME, "
        "with special characters percent-encoded");
  }
  PQconninfoFree(options);
}

Database::Database(const DatabaseAddress& address) : is_postgres_(address.is_postgres()) {
  plainly_failing([&] {
    session_ = is_postgres_
                   ? std::make_unique<soci::session>(soci::postgresql,
                                                     with_timeouts(address.secret_text()))
                   : std::make_unique<soci::session>(
                         soci::sqlite3, text("db=\"", address.secret_text(), "\" timeout=2"));
  });
  if (is_postgres_) {
    // A server that freezes in a transaction must not hold up the others for long.
    run("set idle_in_transaction_session_timeout = '10s'");
    run("set client_min_messages = error");
  } else {
    run("pragma journal_mode = wal");
    run("pragma synchronous = full");
    // The system caches the file anyway, and each connection would keep 2 MB of it again.
    run("pragma cache_size = 32");
  }
}

Database::~Database() = default;

long long Database::run(const std::string& statement, const Row& values) {
  return plainly_failing([&] {
    Statement running(*session_, statement, values, {});
    running.execute();
    return running.rows_changed();
  });
}

Table Database::select(const std::vector<Column>& columns, const std::string& source,
                       const Row& values) {
  const Row blanks{"", 0LL, 0.0};
  Table table;
  std::vector<std::string> expressions;
  Row outputs;
  for (const Column& column : columns) {
    table.columns.push_back(column.name);
    expressions.push_back(column.expression.empty() ? column.name : column.expression);
    outputs.push_back(blanks[column.type]);
  }
  table.rows = plainly_failing([&] {
    return Statement(*session_, text("select ", names_of(expressions), " ", source), values,
                     outputs)
        .execute();
  });
  return table;
}

std::vector<std::string> Database::texts(const std::string& column, const std::string& source,
                                         const Row& values) {
  std::vector<std::string> found;
  for (const Row& row : select({{column}}, source, values).rows) {
    found.push_back(std::get<std::string>(row.front()));
  }
  return found;
}

bool Database::has_table(const std::string& name) {
  return !(is_postgres_
               ? texts("tablename",
                       "from pg_tables where schemaname = current_schema() and tablename = ?",
                       {name})
               : texts("name", "from sqlite_master where name = ?", {name}))
              .empty();
}

void Database::checkpoint() {
  if (!is_postgres_) run("pragma wal_checkpoint(full)");
}

void Database::transact(Sharing sharing, const std::function<void()>& work) {
  constexpr long long kAdvisoryLock = 0x486F6F6B6C696E65;  // "Hookline"
  run(is_postgres_ ? "begin isolation level read committed" : "begin immediate");
  try {
    if (is_postgres_ && sharing == kExclusive) {
      run("select pg_advisory_xact_lock(?)", {kAdvisoryLock});
    }
    work();
    run("commit");
  } catch (...) {
    try {
      run("rollback");
    } catch (const std::runtime_error&) {
      // The first failure may have ended the transaction already, and is the one to report.
    }
    throw;
  }
}

}  // namespace hookline
