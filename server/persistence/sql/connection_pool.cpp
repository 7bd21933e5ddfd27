#include "persistence/sql/connection_pool.hpp"

#include <utility>

#include "base/error.hpp"
#include "persistence/sql/migrations.hpp"

namespace hookline {
namespace {

constexpr const char* kFileRemoved =
    "it was removed while the server ran; put it back, or restart the server to begin a new one";

}  // namespace

std::optional<FileIdentity> ConnectionPool::file() const {
  return address_.is_postgres() ? std::nullopt : identity_at(address_.name());
}

ConnectionPool::Open ConnectionPool::take() {
  {
    const std::optional present = file();
    const std::lock_guard lock(idle_mutex_);
    std::erase_if(idle_, [&](const Open& open) { return open.file != present; });
    if (!idle_.empty()) {
      Open open = std::move(idle_.back());
      idle_.pop_back();
      return open;
    }
  }
  const std::lock_guard lock(opening_mutex_);
  has_lost_its_file_ = has_had_file_ && !file();
  if (has_lost_its_file_) throw std::runtime_error(kFileRemoved);
  Open open{std::make_unique<Database>(address_), file()};
  has_had_file_ = open.file.has_value();
  migrate(*open.database);
  return open;
}

void ConnectionPool::give_back(Open open) {
  const std::lock_guard lock(idle_mutex_);
  if (idle_.size() < (address_.is_postgres() ? 1 : 2)) idle_.push_back(std::move(open));
}

void ConnectionPool::await_turn() {
  constexpr std::chrono::milliseconds kPatience{200};
  std::unique_lock lock(idle_mutex_);
  if (address_.is_postgres() && !has_turn_.wait_for(lock, kPatience, [&] { return users_ == 0; })) {
    has_turn_.wait(lock, [&] { return users_ < 2; });
  }
  ++users_;
}

void ConnectionPool::end_turn() {
  const std::lock_guard lock(idle_mutex_);
  --users_;
  has_turn_.notify_all();
}

void ConnectionPool::use(const std::function<void(Database&)>& work) {
  await_turn();
  const std::unique_ptr<ConnectionPool, void (*)(ConnectionPool*)> turn(
      this, [](ConnectionPool* pool) { pool->end_turn(); });
  use_now(work);
}

void ConnectionPool::use_now(const std::function<void(Database&)>& work) {
  Open open;
  try {
    open = take();
    work(*open.database);
    if (open.file != file()) throw std::runtime_error(kFileRemoved);
    give_back(std::move(open));
  } catch (const InputError& error) {
    if (!open.database) refuse(address_.name(), ": ", error.what());
    give_back(std::move(open));
    throw;
  } catch (const std::runtime_error& error) {
    const std::string cause = text(address_.name(), ": ", error.what());
    if (open.database && dynamic_cast<const DataRejected*>(&error) != nullptr) {
      give_back(std::move(open));
      throw DataRejected(cause);
    }
    // The others will have broken too.
    const std::lock_guard lock(idle_mutex_);
    idle_.clear();
    throw std::runtime_error(cause);
  }
}

}  // namespace hookline
