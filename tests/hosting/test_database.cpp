#include "test_database.hpp"

#include "base/error.hpp"
#include "transport/identity.hpp"

namespace hookline::test {

std::string postgres_for_tests() {
  const char* url = secure_getenv("POSTGRES_FOR_TESTS");
  return url != nullptr ? url : "";
}

TestDatabase::TestDatabase(bool is_postgres, const std::string& encoding)
    : name_(text("test_", unpredictable_number())), where_(scratch_.path("a test.db")) {
  if (!is_postgres) return;
  if (postgres_for_tests().empty()) throw std::runtime_error("POSTGRES_FOR_TESTS is not set");
  administrator_ =
      std::make_unique<Database>(DatabaseAddress(text(postgres_for_tests(), "/postgres")));
  administrator_->run(
      text("create database ", name_, " template template0 locale 'C' encoding ", encoding));
  where_ = text(postgres_for_tests(), "/", name_);
}

TestDatabase::~TestDatabase() {
  if (administrator_) administrator_->run(text("drop database ", name_, " with (force)"));
}

std::string TestDatabase::address_for(const std::string& user) {
  administrator_->run(text("create role ", name_, "_", user, " superuser login password 'secret'"));
  return text(where_, "?user=", name_, "_", user, "&password=secret");
}

void TestDatabase::set_reachable_for(const std::string& user, bool is_reachable) {
  administrator_->run(text("alter role ", name_, "_", user, is_reachable ? " login" : " nologin"));
  administrator_->run("select pg_terminate_backend(pid) from pg_stat_activity where usename = ?",
                      {text(name_, "_", user)});
}

void TestDatabase::set_reachable(bool is_reachable) {
  administrator_->run(
      text("alter database ", name_, " allow_connections ", is_reachable ? "true" : "false"));
  administrator_->run("select pg_terminate_backend(pid) from pg_stat_activity where datname = ?",
                      {name_});
}

}  // namespace hookline::test
