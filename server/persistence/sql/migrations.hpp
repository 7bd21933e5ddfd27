#ifndef HOOKLINE_PERSISTENCE_SQL_MIGRATIONS_HPP
#define HOOKLINE_PERSISTENCE_SQL_MIGRATIONS_HPP

#include <span>

#include "persistence/sql/database.hpp"

namespace hookline {

// Takes the schema from one version to the next.
struct Migration {
  std::string_view statements;  // each ends with a semicolon
  void (*fill_in)(Database&) = nullptr;
};

std::span<const Migration> migrations();

// Applies those that are missing, all or none. Refuses a database that is ahead of them.
void migrate(Database& database, std::span<const Migration> steps = migrations());

}  // namespace hookline

#endif
