#include "operations/metrics.hpp"

#include <prometheus/metric_family.h>
#include <prometheus/text_serializer.h>
#include <unistd.h>

#include <ctime>
#include <fstream>
#include <limits>

#include "base/error.hpp"

namespace hookline {
namespace {

using prometheus::MetricType;

class Families {
 public:
  // Counters are the names that end in "_total".
  Families& family(const std::string& name, const std::string& help) {
    all_.push_back(
        {name, help, name.ends_with("_total") ? MetricType::Counter : MetricType::Gauge});
    return *this;
  }
  template <class Number>
  Families& value(Number number, const std::string& label = {}, std::string_view kind = {}) {
    prometheus::ClientMetric& metric = all_.back().metric.emplace_back();
    metric.counter.value = metric.gauge.value = static_cast<double>(number);
    if (!label.empty()) metric.label.push_back({label, std::string(kind)});
    return *this;
  }
  void histogram(const Histogram& given) {
    all_.back().type = MetricType::Histogram;
    auto& shown = all_.back().metric.emplace_back().histogram;
    shown.sample_sum = given.sum;
    for (std::size_t i = 0; i < given.counts.size(); ++i) {
      shown.sample_count += given.counts[i];
      shown.bucket.push_back({shown.sample_count, i < Histogram::kBounds.size()
                                                      ? Histogram::kBounds[i]
                                                      : std::numeric_limits<double>::infinity()});
    }
  }
  std::string to_text() const { return prometheus::TextSerializer().Serialize(all_); }

 private:
  std::vector<prometheus::MetricFamily> all_;
};

long resident_bytes() {
  long pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

}  // namespace

std::string metrics_text(const Status& status) {
  Families all;
  all.family("hookline_players", "Players logged in.").value(status.players);
  all.family("hookline_connections", "Open connections.").value(status.connections);
  all.family("hookline_rooms", "Open rooms.").value(status.rooms);
  all.family("hookline_races_running", "Races under way.").value(status.races_running);
  all.family("hookline_draining", "1 while the server drains.").value(status.is_draining);
  all.family("hookline_full", "1 while the server takes no more players or rooms.")
      .value(status.is_full);
  all.family("hookline_busy_ratio", "How busy the races' thread has been lately.")
      .value(status.busy_share);
  all.family("hookline_problem", "1 while this part fails or is behind.");
  for (const char* part : kWatchedParts) {
    all.value(status.problems.contains(part), "part", part);
  }
  all.family("hookline_results_waiting", "Results that are not yet in the database.")
      .value(status.results_waiting);
  all.family("hookline_races_total", "Races that have ended.");
  for (std::size_t i = 0; i < kEndings.size(); ++i) {
    all.value(status.races_ended[i], "ending", kEndings[i]);
  }
  all.family("hookline_races_resumed_total",
             "Races taken up after a restart, or from another server.")
      .value(status.races_resumed);
  all.family("hookline_races_moved_total", "Races that have gone to another server.")
      .value(status.races_moved);
  all.family("hookline_inputs_total",
             "Ticks of connected players, by whether their input was there.")
      .value(status.inputs.on_time, "arrival", "on_time")
      .value(status.inputs.missed, "arrival", "missed");
  all.family("hookline_network_bytes_total", "Game traffic, with IP and UDP headers.")
      .value(status.traffic.bytes_sent, "direction", "sent")
      .value(status.traffic.bytes_received, "direction", "received");
  all.family("hookline_tick_lateness_seconds",
             "How long after its time each race woke to step the ticks of its next snapshot.")
      .histogram(status.tick_lateness);
  all.family("process_cpu_seconds_total", "User and system time.")
      .value(static_cast<double>(std::clock()) / CLOCKS_PER_SEC);
  all.family("process_resident_memory_bytes", "Resident memory.").value(resident_bytes());
  return all.to_text();
}

}  // namespace hookline
