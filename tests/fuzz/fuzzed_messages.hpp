#ifndef HOOKLINE_TESTS_FUZZ_FUZZED_MESSAGES_HPP
#define HOOKLINE_TESTS_FUZZ_FUZZED_MESSAGES_HPP

#include <fuzzer/FuzzedDataProvider.h>

#include "base/bytes.hpp"

namespace hookline::test {

// Raw bytes, or a valid message with a few bytes changed, which gets past a verifier far more
// often.
inline Bytes fuzzed_message(FuzzedDataProvider& data, const std::vector<Bytes>& valid) {
  Bytes message = valid[data.ConsumeIntegralInRange<std::size_t>(0, valid.size() - 1)];
  if (data.ConsumeBool()) {
    const Bytes raw = data.ConsumeBytes<std::uint8_t>(data.ConsumeIntegral<std::uint8_t>());
    message.resize(1);
    message.insert(message.end(), raw.begin(), raw.end());
  }
  for (int changes = data.ConsumeIntegralInRange(0, 3); changes > 0; --changes) {
    const auto offset = data.ConsumeIntegralInRange<std::size_t>(0, message.size() - 1);
    message[offset] = data.ConsumeIntegral<std::uint8_t>();
  }
  return message;
}

}  // namespace hookline::test

#endif
