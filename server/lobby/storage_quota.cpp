#include "lobby/storage_quota.hpp"

namespace hookline {

bool StorageQuota::lend(std::size_t bytes, double now) {
  if (lent_ + bytes > kMostLent || !credit_.take(now, static_cast<double>(bytes))) return false;
  lent_ += bytes;
  return true;
}

void StorageQuota::repay(std::size_t bytes) {
  write_off(bytes);
  credit_.give_back(static_cast<double>(bytes));
}

std::optional<Address> StorageQuota::payer_in(const Room& room, double now) const {
  for (const Room::Member& member : room.members()) {
    const Address address = member.session->address();
    if (member.is_ready && kept_.has_token(address, now)) return address;
  }
  return std::nullopt;
}

bool StorageQuota::may_record(Address payer, double now) const {
  return !is_crowd(payer) || kept_for_crowds_.tokens(now) > 0;
}

void StorageQuota::charge(Address payer, std::size_t bytes, double now) {
  kept_.charge(payer, now, static_cast<double>(bytes));
  if (is_crowd(payer)) kept_for_crowds_.charge(now, static_cast<double>(bytes));
}

}  // namespace hookline
