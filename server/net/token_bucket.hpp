#ifndef HOOKLINE_NET_TOKEN_BUCKET_HPP
#define HOOKLINE_NET_TOKEN_BUCKET_HPP

#include <algorithm>

namespace hookline {

class TokenBucket {
 public:
  TokenBucket(double per_second, double burst)
      : per_second_(per_second), burst_(burst), tokens_(burst) {}

  double tokens(double now) const {
    return std::min(tokens_ + (now - refilled_at_) * per_second_, burst_);
  }
  bool is_full(double now) const { return tokens(now) == burst_; }

  // All of `count`, or nothing.
  bool take(double now, double count = 1) {
    if (tokens(now) < count) return false;
    charge(now, count);
    return true;
  }
  // Even into debt.
  void charge(double now, double count) {
    tokens_ = tokens(now) - count;
    refilled_at_ = now;
  }
  void give_back(double count = 1) { tokens_ += count; }

 private:
  double per_second_;
  double burst_;
  double tokens_;
  double refilled_at_ = 0;
};

}  // namespace hookline

#endif
