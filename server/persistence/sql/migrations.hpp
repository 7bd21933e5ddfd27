#ifndef HOOKLINE_PERSISTENCE_SQL_MIGRATIONS_HPP
#define HOOKLINE_PERSISTENCE_SQL_MIGRATIONS_HPP

#include <span>

#include "persistence/sql/database.hpp"

namespace hookline {

// Each takes the schema from one version to the next, in statements that end with a semicolon.
std::span<const std::string_view> migrations();

// Applies those that are missing, all or none. Refuses a database that is ahead of them.
void migrate(Database& database, std::span<const std::string_view> steps = migrations());

// Connects when it is first used, and again after any failure.
class Store {
 public:
  explicit Store(DatabaseAddress address) : address_(std::move(address)) {}

  // A failure of the database is thrown with its name.
  void use(const std::function<void(Database&)>& work);

 private:
  DatabaseAddress address_;
  std::unique_ptr<Database> database_;
};

}  // namespace hookline

#endif
