#ifndef HOOKLINE_OPERATIONS_OUTPUT_QUEUE_HPP
#define HOOKLINE_OPERATIONS_OUTPUT_QUEUE_HPP

#include "system/retry_queue.hpp"

namespace hookline {

// Text on its way to a stream that may be slow, or that nobody reads. No call but flush() waits.
// Past a megabyte, new text is dropped.
class OutputQueue {
 public:
  OutputQueue(int descriptor, std::string name)
      : descriptor_(descriptor), writer_(std::move(name), {}) {}

  // For a program that fails to start, whose log should be whole.
  ~OutputQueue() { flush(1); }
  OutputQueue(const OutputQueue&) = delete;
  OutputQueue& operator=(const OutputQueue&) = delete;

  // From any thread.
  void write(std::string_view lines);
  // How many writes have been dropped since the last call, once there is room again.
  std::size_t take_dropped();
  std::string problem() const { return writer_.problem(); }
  void flush(double seconds) { writer_.hurry(seconds); }

 private:
  void write_waiting();

  const int descriptor_;
  std::mutex mutex_;
  std::string waiting_;
  std::size_t dropped_ = 0;
  RetryQueue writer_;
};

}  // namespace hookline

#endif
