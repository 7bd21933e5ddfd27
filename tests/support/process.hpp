#ifndef HOOKLINE_SUPPORT_PROCESS_HPP
#define HOOKLINE_SUPPORT_PROCESS_HPP

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "support/scratch.hpp"

namespace hookline::test {

std::filesystem::path program_path(const std::string& name);

// Looks again every millisecond.
bool comes_true(double seconds, const std::function<bool()>& condition);

// One of the project's programs, or any other by its whole path, running with its output in files
// and a home folder of its own. It is killed with the object.
class Process {
 public:
  explicit Process(const std::vector<std::string>& command, std::string_view input = {},
                   std::vector<std::string> environment = {});
  ~Process();
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;

  // The exit code, or 128 plus the signal. Throws, with the output, if the time runs out.
  int wait(double seconds = 120);
  void signal(int number) const;
  // Waits for `words` on standard error, and returns the rest of that line.
  std::string await_log(std::string_view words, double seconds = 30);

  std::string out() const { return contents_of(files_.path("out")); }
  std::string err() const { return contents_of(files_.path("err")); }
  pid_t id() const { return id_; }
  bool has_ended();

 private:
  Scratch files_;
  pid_t id_ = 0;
  std::optional<int> code_;
};

struct Finished {
  int code = 0;
  std::string out;
  std::string err;
};

Finished run(const std::vector<std::string>& command, std::string_view input = {});

}  // namespace hookline::test

#endif
