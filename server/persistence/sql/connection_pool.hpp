#ifndef HOOKLINE_PERSISTENCE_SQL_CONNECTION_POOL_HPP
#define HOOKLINE_PERSISTENCE_SQL_CONNECTION_POOL_HPP

#include <atomic>
#include <condition_variable>
#include <mutex>

#include "persistence/file_identity.hpp"
#include "persistence/sql/database.hpp"

namespace hookline {

// Connections to one database, for any threads. It connects and migrates when one is needed, and
// again after any failure. PostgreSQL allows few connections, so there it keeps one, and opens a
// second only for as long as the first is busy with something slow.
class ConnectionPool {
 public:
  explicit ConnectionPool(DatabaseAddress address) : address_(std::move(address)) {}

  // A failure of the database is thrown with its name.
  void use(const std::function<void(Database&)>& work);

  // Both are about SQLite's file. One that goes away is not made anew, as it may come back.
  bool is_yet_to_be_made() const { return !address_.is_postgres() && !file(); }
  bool has_lost_its_file() const { return has_lost_its_file_; }

 private:
  struct Open {
    std::unique_ptr<Database> database;
    std::optional<FileIdentity> file;
  };

  std::optional<FileIdentity> file() const;
  void await_turn();
  void end_turn();
  void use_now(const std::function<void(Database&)>& work);
  Open take();
  void give_back(Open open);

  const DatabaseAddress address_;
  std::mutex idle_mutex_;
  std::vector<Open> idle_;
  std::condition_variable has_turn_;
  int users_ = 0;
  std::mutex opening_mutex_;
  bool has_had_file_ = false;
  std::atomic<bool> has_lost_its_file_ = false;
};

}  // namespace hookline

#endif
