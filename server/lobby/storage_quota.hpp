#ifndef HOOKLINE_LOBBY_STORAGE_QUOTA_HPP
#define HOOKLINE_LOBBY_STORAGE_QUOTA_HPP

#include "lobby/room.hpp"
#include "net/address_limits.hpp"

namespace hookline {

// How much visitors can make the server write. A race is kept only once somebody has driven in it.
// Until then its journal is written on credit, so that a crash spares it too, or else waits in
// memory. What is kept counts against its players' addresses. Those that may stand for a crowd
// have one larger quota between them, past which their results are still kept.
class StorageQuota {
 public:
  explicit StorageQuota(const AddressRules& addresses)
      : addresses_(addresses), kept_(addresses, {kDaily / 86'400, kDaily}) {}

  bool lend(std::size_t bytes, double now);
  // For a race that has been driven after all, and for one that has been removed.
  void repay(std::size_t bytes);
  void write_off(std::size_t bytes) { lent_ -= bytes; }

  // The address that pays for the room's race; nothing if none of its players' has any quota left.
  std::optional<Address> payer_in(const Room& room, double now) const;
  bool may_record(Address payer, double now) const;
  void charge(Address payer, std::size_t bytes, double now);

 private:
  static constexpr double kDaily = 1e9;
  static constexpr double kDailyForCrowds = 10 * kDaily;
  static constexpr std::size_t kMostLent = 2'000'000;

  bool is_crowd(Address payer) const {
    return !addresses_.is_limited(payer) && !payer.is_loopback();
  }

  const AddressRules& addresses_;
  TokenBucket kept_for_crowds_{kDailyForCrowds / 86'400, kDailyForCrowds};
  TokenBucket credit_{8e3, kMostLent};
  std::size_t lent_ = 0;
  AddressBuckets kept_;
};

}  // namespace hookline

#endif
