#ifndef HOOKLINE_TESTS_HOSTING_TEST_DATABASE_HPP
#define HOOKLINE_TESTS_HOSTING_TEST_DATABASE_HPP

#include "persistence/sql/migrations.hpp"
#include "support/scratch.hpp"

namespace hookline::test {

// The URL, without a database's name, in POSTGRES_FOR_TESTS; empty if that is not set.
std::string postgres_for_tests();

// An empty database that goes away with the object.
class TestDatabase {
 public:
  explicit TestDatabase(bool is_postgres, const std::string& encoding = "UTF8");
  ~TestDatabase();
  TestDatabase(const TestDatabase&) = delete;
  TestDatabase& operator=(const TestDatabase&) = delete;

  DatabaseAddress address() const { return DatabaseAddress(where_); }
  // PostgreSQL drops every connection to it, and refuses new ones.
  void set_reachable(bool is_reachable);
  // The same for one server, which has been given this address.
  std::string address_for(const std::string& user);
  void set_reachable_for(const std::string& user, bool is_reachable);
  const std::string& name() const { return name_; }

 private:
  Scratch scratch_;
  std::unique_ptr<Database> administrator_;
  std::string name_;
  std::string where_;
};

}  // namespace hookline::test

#endif
