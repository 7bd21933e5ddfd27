#include "persistence/sql/rules.hpp"

#include <ctime>

#include "base/error.hpp"
#include "net/look_alikes.hpp"
#include "transport/identity.hpp"
#include "wire/names.hpp"

namespace hookline {

void set_rule(Database& database, const RuleKey& key, const std::optional<Rule>& rule) {
  if (!rule)
    return void(
        database.run("delete from rules where kind = ? and target = ?", {key.kind, key.target}));
  database.run(
      "insert into rules values (?, ?, ?, ?, ?, ?) on conflict (kind, target) do update set "
      "note = excluded.note, until = excluded.until, stamp = excluded.stamp",
      {key.kind, key.target, rule->note, utc_text(std::time(nullptr)), rule->until,
       static_cast<long long>(unpredictable_number() >> 32U) + 1});
}

Rules stored_rules(Database& database) {
  Rules rules;
  for (const Row& row :
       database.select({{"kind"}, {"target"}, {"note"}, {"until", Column::kWhole}}, "from rules")
           .rows) {
    rules[{text_in(row[0]), text_in(row[1])}] = {text_in(row[2]), whole_in(row[3])};
  }
  return rules;
}

long long stamp_of_rules(Database& database) { return database.whole("sum(stamp)", "from rules"); }

Table rules_table(Database& database, const std::string& kind) {
  Table table = database.select(
      {{"target"},
       {"reason", Column::kText, "note"},
       {"since"},
       {"until", Column::kWhole},
       {"name", Column::kText,
        "coalesce((select name from visitors where key = target), (select name from players where "
        "key = target))"}},
      "from rules where kind = ? and (until = 0 or until > ?) order by since, target",
      {kind, std::time(nullptr)});
  for (Row& row : table.rows)
    row[3] = whole_in(row[3]) == 0 ? Cell() : Cell(utc_text(whole_in(row[3])));
  return table;
}

void add_visitors(Database& database, const Visitors& visitors) {
  const std::string now = utc_text(std::time(nullptr));
  std::vector<Row> rows;
  for (const auto& [key, name] : visitors)
    rows.push_back({key, name, comparable_name(name), look_of(name), now});
  database.run_for_rows(
      "insert into visitors values", "(?, ?, ?, ?, ?)",
      "on conflict (key) do update set name = excluded.name, "
      "folded_name = excluded.folded_name, look = excluded.look, seen = excluded.seen",
      rows);
}

std::vector<std::string> keys_of_visitors(Database& database, const std::string& who) {
  if (who.size() >= 8 && who.find_first_not_of("0123456789abcdef") == std::string::npos) {
    const std::string end = text(who, "g");
    std::vector keys = database.texts("key",
                                      "from visitors where key >= ? and key < ? union select key "
                                      "from players where key >= ? and key < ? limit 5",
                                      {who, end, who, end});
    if (!keys.empty()) return keys;
  }
  return database.texts("key",
                        "from visitors where folded_name = ? or look = ? union select key from "
                        "players where folded_name = ? limit 5",
                        {comparable_name(who), look_of(who), folded_case(who)});
}

void forget_the_past(Database& database) {
  constexpr std::int64_t kMonth = std::int64_t{30} * 86'400;
  const std::int64_t now = std::time(nullptr);
  database.run("delete from rules where until <> 0 and until < ?", {now});
  database.run("delete from visitors where seen < ?", {utc_text(now - kMonth)});
  // Keys cost nothing.
  database.run(
      "delete from visitors where seen < (select seen from visitors order by seen desc limit 1 "
      "offset 200000)");
}

}  // namespace hookline
