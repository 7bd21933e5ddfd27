#ifndef HOOKLINE_SYSTEM_LOG_HPP
#define HOOKLINE_SYSTEM_LOG_HPP

#include <functional>

#include "base/error.hpp"

namespace hookline {

// Where a program's parts say what they do. The sink must not wait.
class Log {
 public:
  enum Level { kDebug, kInfo, kWarning, kError };
  using Sink = std::function<void(Level, const std::string&)>;

  explicit Log(Sink sink = [](Level /*level*/, const std::string& /*line*/) {})
      : sink_(std::move(sink)) {}

  void debug(const auto&... parts) const { sink_(kDebug, text(parts...)); }
  void info(const auto&... parts) const { sink_(kInfo, text(parts...)); }
  void warn(const auto&... parts) const { sink_(kWarning, text(parts...)); }
  void error(const auto&... parts) const { sink_(kError, text(parts...)); }

 private:
  Sink sink_;
};

}  // namespace hookline

#endif
