#ifndef HOOKLINE_ANALYSIS_BATCH_VERIFY_HPP
#define HOOKLINE_ANALYSIS_BATCH_VERIFY_HPP

#include <exception>
#include <functional>

#include "analysis/diagnosis.hpp"

namespace hookline {

struct FileVerdict {
  std::filesystem::path file;
  std::exception_ptr failure;  // why it could not be checked; if there is one, the rest is empty
  Verdict verdict;
  Diagnosis diagnosis;  // of a mismatch
  RaceOptions options;
  bool is_cut = false;
};

struct BatchProgress {
  std::size_t files = 0;  // that are done
  double share = 0;       // of all the files' bytes
};

// Both are called on the caller's thread.
struct BatchListener {
  std::function<void(const FileVerdict&)> on_verdict;  // in the order of the files
  std::function<void(BatchProgress)> on_progress;      // five times a second
};

// Each thread takes a file of its own while there are any, and then helps with the others'. The
// verdicts do not depend on the number of threads.
void verify_files(std::span<const std::filesystem::path> files, std::size_t threads,
                  const BatchListener& listener);

}  // namespace hookline

#endif
