#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>

#include <chrono>
#include <csignal>
#include <thread>

#include "base/error.hpp"

namespace hookline::test {
namespace {

std::vector<char*> pointers_to(std::vector<std::string>& words) {
  std::vector<char*> pointers(words.size() + 1);
  for (std::size_t i = 0; i < words.size(); ++i) pointers[i] = words[i].data();
  return pointers;
}

}  // namespace

std::filesystem::path program_path(const std::string& name) {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename(name);
}

bool comes_true(double seconds, const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::duration<double>(seconds);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  }
  return true;
}

Process::Process(const std::vector<std::string>& command, std::string_view input,
                 std::vector<std::string> environment) {
  const std::filesystem::path program = program_path(command.front());
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, files_.folder().c_str());
  posix_spawn_file_actions_addopen(&actions, 0, files_.write("in", input).c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 1, files_.write("out", "").c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, 2, files_.write("err", "").c_str(), O_WRONLY, 0);
  std::vector words = command;
  environment.push_back("HOME=" + files_.folder());
  const int error = posix_spawn(&id_, program.c_str(), &actions, nullptr, pointers_to(words).data(),
                                pointers_to(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category(), program.string());
}

Process::~Process() {
  if (code_) return;
  signal(SIGKILL);
  waitpid(id_, nullptr, 0);
}

bool Process::has_ended() {
  if (int status = 0; !code_ && waitpid(id_, &status, WNOHANG) == id_) {
    code_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return code_.has_value();
}

int Process::wait(double seconds) {
  if (!comes_true(seconds, [&] { return has_ended(); })) {
    throw std::runtime_error(text("the program did not end:\n", err()));
  }
  return code_.value_or(-1);
}

void Process::signal(int number) const {
  if (!code_) kill(id_, number);
}

std::string Process::await_log(std::string_view words, double seconds) {
  const auto is_logged = [&] { return err().find('\n', err().find(words)) != std::string::npos; };
  comes_true(seconds, [&] { return has_ended() || is_logged(); });
  const std::string log = err();
  if (!is_logged()) {
    throw std::runtime_error(text("the program never logged ", in_quotes(words), ":\n", log));
  }
  const std::size_t start = log.find(words) + words.size();
  return log.substr(start, log.find('\n', start) - start);
}

Finished run(const std::vector<std::string>& command, std::string_view input) {
  Process process(command, input);
  const int code = process.wait();
  return {code, process.out(), process.err()};
}

}  // namespace hookline::test
