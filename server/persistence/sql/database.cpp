#include "persistence/sql/database.hpp"

// Debian's SOCI would include Boost for types that are not used here, without depending on it.
#include <soci/soci-config.h>
#undef SOCI_HAVE_BOOST

#include <soci/postgresql/soci-postgresql.h>
#include <soci/soci.h>
#include <soci/sqlite3/soci-sqlite3.h>

#include <algorithm>

#include "base/error.hpp"
#include "persistence/sql/text_escapes.hpp"
#include "transport/identity.hpp"

namespace hookline {
namespace {

std::string in_dialect(std::string statement, bool is_postgres) {
  constexpr std::string_view kBytes = "bytes(?)";
  for (std::size_t at = 0; (at = statement.find(kBytes, at)) != std::string::npos;) {
    statement.replace(at, kBytes.size(), is_postgres ? "decode(?, 'base64')" : "?");
  }
  return statement;
}

template <class Value>
Value value_in(const Cell& cell) {
  return cell == Cell{} ? Value{} : std::get<Value>(cell);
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

bool blames_the_data(const soci::soci_error& error) {
  if (const auto* postgres = dynamic_cast<const soci::postgresql_soci_error*>(&error)) {
    // Bad data, a broken constraint, a value past a limit, and a trigger's objection.
    const std::string kind = postgres->sqlstate().substr(0, 2);
    return kind == "22" || kind == "23" || kind == "54" || kind == "P0";
  }
  const auto* sqlite = dynamic_cast<const soci::sqlite3_soci_error*>(&error);
  const int code = sqlite != nullptr ? sqlite->result() : 0;
  return code == SQLITE_CONSTRAINT || code == SQLITE_MISMATCH || code == SQLITE_TOOBIG;
}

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
    if (blames_the_data(error)) throw DataRejected(cause);
    throw std::runtime_error(cause);
  }
}

}  // namespace

Cell bytes_cell(ByteSpan bytes) { return base64_of(bytes); }
Bytes bytes_in(const Cell& cell) { return from_base64(text_in(cell)).value_or(Bytes{}); }
std::string text_in(const Cell& cell) { return value_in<std::string>(cell); }
long long whole_in(const Cell& cell) { return value_in<long long>(cell); }
double real_in(const Cell& cell) { return value_in<double>(cell); }

Database::Database(const DatabaseAddress& address) : is_postgres_(address.is_postgres()) {
  plainly_failing([&] {
    session_ =
        is_postgres_
            ? std::make_unique<soci::session>(soci::postgresql, address.secret_url_with_timeouts())
            : std::make_unique<soci::session>(soci::sqlite3,
                                              text("db=\"", address.secret_text(), "\" timeout=2"));
  });
  if (is_postgres_) {
    holds_all_characters_ = texts("current_setting('server_encoding')", "").at(0) == "UTF8";
  } else {
    run("pragma journal_mode = wal");
    run("pragma synchronous = full");
    // The system caches the file anyway, and each connection would keep 2 MB of it again.
    run("pragma cache_size = 32");
  }
}

Database::~Database() = default;

bool Database::can_hold(const std::string& character) {
  if (holds_all_characters_) return true;
  if (const auto known = holds_character_.find(character); known != holds_character_.end()) {
    return known->second;
  }
  if (is_in_transaction_) run("savepoint trial");
  bool holds = true;
  try {
    plainly_failing(
        [&] { Statement(*session_, "select cast(? as text)", {character}, {""}).execute(); });
  } catch (const DataRejected&) {
    holds = false;
  }
  if (is_in_transaction_) run("rollback to savepoint trial");
  return holds_character_[character] = holds;
}

Row Database::storable(Row values) {
  for (Cell& value : values) {
    if (auto* words = std::get_if<std::string>(&value); words != nullptr && is_postgres_) {
      *words = escaped(*words, [this](const std::string& each) { return can_hold(each); });
    }
  }
  return values;
}

long long Database::run(const std::string& statement, const Row& values) {
  return plainly_failing([&] {
    Statement running(*session_, in_dialect(statement, is_postgres_), storable(values), {});
    running.execute();
    return running.rows_changed();
  });
}

Table Database::select(const std::vector<Column>& columns, const std::string& source,
                       const Row& values) {
  const Row blanks{"", 0LL, 0.0, ""};
  Table table;
  std::vector<std::string> expressions;
  Row outputs;
  for (const Column& column : columns) {
    table.columns.push_back(column.name);
    expressions.push_back(column.expression.empty() ? column.name : column.expression);
    if (column.type == Column::kBytes && is_postgres_)
      expressions.back() = text("encode(", expressions.back(), ", 'base64')");
    outputs.push_back(blanks[column.type]);
  }
  table.rows = plainly_failing([&] {
    return Statement(*session_, text("select ", names_of(expressions), " ", source),
                     storable(values), outputs)
        .execute();
  });
  for (Row& row : table.rows) {
    for (Cell& cell : row) {
      if (auto* words = std::get_if<std::string>(&cell); words != nullptr && is_postgres_) {
        *words = unescaped(std::move(*words));
      }
    }
  }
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

long long Database::whole(const std::string& expression, const std::string& source,
                          const Row& values) {
  return whole_in(select({{expression, Column::kWhole}}, source, values).rows.at(0).front());
}

void Database::run_for_rows(const std::string& before, const std::string& each,
                            const std::string& after, std::span<const Row> rows) {
  constexpr std::size_t kMostAtOnce = 128;
  while (!rows.empty()) {
    const std::span some = rows.first(std::min(rows.size(), kMostAtOnce));
    Row values;
    for (const Row& row : some) values.insert(values.end(), row.begin(), row.end());
    run(text(before, " ", names_of(std::vector(some.size(), each)), " ", after), values);
    rows = rows.subspan(some.size());
  }
}

double Database::now() {
  const char* clock = is_postgres_ ? "extract(epoch from clock_timestamp())"
                                   : "(julianday('now') - 2440587.5) * 86400";
  return real_in(select({{clock, Column::kReal}}, "").rows.at(0).front());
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
  // A server that freezes in a transaction must not hold up the others for long.
  const std::string begin = text(
      "begin isolation level read committed; set local client_min_messages = error; "
      "set local idle_in_transaction_session_timeout = ",
      sharing == kBrief ? "'3s'" : "'10s'",
      sharing == kBrief ? ""
                        : text("; select pg_advisory_xact_lock",
                               sharing == kShared ? "_shared(" : "(", kAdvisoryLock, ")"));
  try {
    run(is_postgres_ ? begin : "begin immediate");
    is_in_transaction_ = true;
    work();
    is_in_transaction_ = false;
    run("commit");
  } catch (...) {
    is_in_transaction_ = false;
    try {
      run("rollback");
    } catch (const std::runtime_error&) {
      // The first failure may have ended the transaction already, and is the one to report.
    }
    throw;
  }
}

}  // namespace hookline
