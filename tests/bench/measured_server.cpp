#include "measured_server.hpp"

#include <csignal>
#include <sstream>
#include <thread>

#include "base/error.hpp"
#include "support/http.hpp"
#include "system/clock.hpp"

namespace hookline::test {

double cpu_seconds(const Process& process) {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process.id(), &clock) != 0 || clock_gettime(clock, &time) != 0) {
    throw std::runtime_error(text("a program has ended:\n", process.err()));
  }
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) * 1e-9;
}

double resident_megabytes(const Process& process) {
  const std::string status = contents_of(text("/proc/", process.id(), "/status"));
  return std::stod(status.substr(status.find("VmRSS:") + 6)) * 1024 / 1e6;
}

void sleep_for(double seconds) {
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

Words MeasuredServer::command(int core, const std::string& program, Words words,
                              const Words& more) const {
  words.insert(words.begin(), program_path(program));
  if (cores_ == kOneEach) words.insert(words.begin(), {"/usr/bin/taskset", "-c", text(core)});
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

double MeasuredServer::start() {
  const double began_at = seconds_now();
  process.emplace(command(0, "hookline",
                          {"serve", "--bind", "127.0.0.1", "--port", port_, "--http-port", "0",
                           "--data", scratch.path("data")},
                          settings_),
                  "",
                  has_faulty_disk_ ? Words{text("LD_PRELOAD=", HOOKLINE_FAULTY_DISK),
                                           "FAULTY_FOLDER=" + scratch.path("data"),
                                           "FAULTY_ORDERS=" + scratch.path("orders")}
                                   : Words{});
  port_ = process->await_log("listening on 127.0.0.1:");
  const double seconds = seconds_now() - began_at;
  http_address = process->await_log("serving HTTP at ");
  return seconds;
}

double MeasuredServer::stop() {
  const double began_at = seconds_now();
  process->signal(SIGTERM);
  if (process->wait() != 0) throw std::runtime_error(process->err());
  return seconds_now() - began_at;
}

Process& MeasuredServer::add_bots(Words arguments) {
  return bots_.emplace_back(command(1, "hookline-bot", std::move(arguments),
                                    {"--connect", text("127.0.0.1:", port_), "--keys",
                                     scratch.path("keys"), "--seconds", "7200", "--json"}));
}

MeasuredServer::Metrics MeasuredServer::metrics() const {
  Metrics values;
  std::istringstream lines(http_get(http_address, "/metrics").body);
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with('#')) {
      values[line.substr(0, line.rfind(' '))] = std::stod(line.substr(line.rfind(' ')));
    }
  }
  return values;
}

void MeasuredServer::await(const std::string& metric, double least, double seconds) const {
  for (const double deadline = seconds_now() + seconds; metrics()[metric] < least; sleep_for(0.1)) {
    if (seconds_now() < deadline) continue;
    throw std::runtime_error(text(metric, " stayed at ", metrics()[metric], "\n",
                                  bots_.empty() ? "" : bots_.back().err()));
  }
}

}  // namespace hookline::test
