#ifndef HOOKLINE_TESTS_BENCH_MEASURED_SERVER_HPP
#define HOOKLINE_TESTS_BENCH_MEASURED_SERVER_HPP

#include <list>
#include <map>

#include "support/process.hpp"

namespace hookline::test {

using Words = std::vector<std::string>;

// User plus system time, of all its threads.
double cpu_seconds(const Process& process);
double resident_megabytes(const Process& process);
void sleep_for(double seconds);

// `hookline serve` with default settings, and its bots.
class MeasuredServer {
 public:
  // A metric's line without its value, and the value.
  using Metrics = std::map<std::string, double>;

  enum Cores { kShared, kOneEach };

  // With a faulty disk, order_disk() says what is wrong with it.
  explicit MeasuredServer(Cores cores = kShared, Words settings = {}, bool has_faulty_disk = false)
      : cores_(cores), settings_(std::move(settings)), has_faulty_disk_(has_faulty_disk) {
    start();
  }

  // Returns the seconds until it listens.
  double start();
  // Returns the seconds until it has gone.
  double stop();
  Process& add_bots(Words arguments);
  // As tests/hosting/faulty_disk.cpp describes.
  void order_disk(const std::string& words) const { scratch.write("orders", words); }
  const std::string& port() const { return port_; }
  Metrics metrics() const;
  void await(const std::string& metric, double least, double seconds = 120) const;

  Scratch scratch;
  std::optional<Process> process;
  std::string http_address;

 private:
  Words command(int core, const std::string& program, Words words, const Words& more) const;

  Cores cores_;
  Words settings_;
  bool has_faulty_disk_;
  std::string port_ = "0";
  std::list<Process> bots_;
};

}  // namespace hookline::test

#endif
