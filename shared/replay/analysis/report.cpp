#include "analysis/report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/html_table.hpp"
#include "analysis/report_charts.hpp"
#include "analysis/report_links.hpp"
#include "analysis/vocabulary.hpp"
#include "base/error.hpp"
#include "output/formats.hpp"
#include "output/html.hpp"
#include "results/results_report.hpp"

namespace hookline {
namespace {

constexpr std::size_t kMostListedEvents = 3000;

constexpr std::string_view kStyle = R"(
:root{color-scheme:light dark;--page:#fff;--ink:#1c2028;--faint:#5d6572;--rule:#e1e4ea;--road:#e4e6eb;--shade:42%}
@media(prefers-color-scheme:dark){:root{--page:#14171c;--ink:#e8eaee;--faint:#9aa2af;--rule:#2b303a;--road:#323843;--shade:66%}}
body{margin:0 auto;max-width:1000px;padding:0 16px 48px;background:var(--page);color:var(--ink);font:15px/1.45 system-ui,sans-serif}
h1{margin:28px 0 4px;overflow-wrap:anywhere}h2{margin:36px 0 4px}p{margin:4px 0 12px;color:var(--faint);overflow-wrap:anywhere}
nav{position:sticky;top:0;z-index:1;display:flex;flex-wrap:wrap;gap:2px 14px;max-height:20vh;overflow:auto;padding:8px 0;background:var(--page);border-bottom:1px solid var(--rule)}
label{white-space:nowrap;cursor:pointer}input{accent-color:var(--c)}
.car{--c:hsl(var(--hue) 72% var(--shade))}
.name{unicode-bidi:isolate}.name:before{content:"";display:inline-block;width:.7em;height:.7em;margin-right:.4em;border-radius:2px;background:var(--c)}
.scroll{overflow:auto;max-height:80vh;margin-bottom:16px}table{width:100%;border-collapse:collapse;font-variant-numeric:tabular-nums}
th,td{padding:3px 7px;border-bottom:1px solid var(--rule);text-align:left;white-space:nowrap}
th{position:sticky;top:0;background:var(--page);color:var(--faint);font-weight:600;white-space:normal;vertical-align:bottom}.n{text-align:right}
.pan{overflow-x:auto}svg{display:block;width:100%;font-size:12px}svg.map{max-height:85vh;min-height:300px}
text{fill:var(--faint)}text.car{fill:var(--c)}path,circle{fill:none;vector-effect:non-scaling-stroke;stroke-linejoin:round}
.grid{stroke:var(--rule)}.line{stroke:var(--c);stroke-width:1.2}.map .line{stroke-width:.9;stroke-opacity:.8}.bold,.line:hover{stroke-width:2.5}
.road{fill:var(--road);stroke:var(--faint);stroke-width:.5}.rail{stroke:var(--faint);stroke-width:2;stroke-dasharray:4 3}
.gate{stroke:var(--ink);stroke-width:3}.crash{fill:var(--c)}.respawn,.hit{stroke:var(--c);stroke-width:2}.corner{fill:var(--ink);font-weight:600}
.traces{display:grid;grid-template-columns:repeat(auto-fill,minmax(min(420px,100%),1fr));gap:8px 0}figure{margin:0}
)";

// The rest are too frequent to list, and are only counted.
bool is_listed(const Event& event) {
  constexpr float kHardCrash = 0.25F;
  switch (event.kind) {
    case EventKind::kCrash: return event.subject != kNoCar || event.strength >= kHardCrash;
    case EventKind::kCause:
    case EventKind::kMessage:
    case EventKind::kLanding:
    case EventKind::kBoost:
    case EventKind::kGrinding:
    case EventKind::kRopeTension:
    case EventKind::kHookReleased:
    case EventKind::kItemTaken:
    case EventKind::kCrumble:
    case EventKind::kPoints:
    case EventKind::kFood: return false;
    default: return true;
  }
}

std::string in_words(std::string_view name) {
  std::string words(name);
  std::ranges::replace(words, '_', ' ');
  return words;
}

class Report {
 public:
  explicit Report(const Recording& recording)
      : recording_(recording),
        options_(recording.options()),
        track_(recording.track()),
        laps_(recording),
        outcome_(outcome_or_standings(recording)),
        charts_(recording, track_, laps_),
        links_(recording),
        counts_(options_.entrants.size()) {
    for (std::size_t index = 0; index < recording.block_count(); ++index) {
      gather(recording.block(index));
    }
  }

  std::string page() {
    const std::string title = html_text(text(options_.mode, " on ", track_.name));
    return text(
        "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
        "<meta name='viewport' content='width=device-width,initial-scale=1'>\n"
        "<meta http-equiv='Content-Security-Policy' content=\"default-src 'none'; style-src "
        "'unsafe-inline'\">\n"
        "<title>",
        title, "</title>\n<style>", kStyle, seat_styles(), "</style></head><body>\n<h1>", title,
        "</h1>\n", summary(), chooser(), "<main>\n<h2>",
        recording_.outcome() ? "Results" : "Standings at the cut", "</h2>\n", results(),
        "<h2>Driven lines</h2>\n<p>",
        charts_.maps_whole_race() ? "The whole race" : "Each car's fastest lap",
        ", with north up and the corners numbered. Crosses are hits by another car, in the "
        "victim's "
        "colour. Dots are hard crashes, and rings are respawns.</p>\n",
        charts_.map(listed_), track_.is_arena() ? "<h2>Speed</h2>\n" : road_charts(),
        speed_traces(), links_.section(), "<h2>Events</h2>\n", event_counts(), event_list(),
        "</main></body></html>\n");
  }

 private:
  std::string road_charts() const {
    return text(
        "<h2>Positions by lap</h2>\n<p>The order on the road.</p>\n", charts_.positions(),
        lap_times(),
        "<h2>Gap to the leader</h2>\n<p>How long after the first car each one passed the same "
        "spot.</p>\n",
        charts_.gaps(),
        "<h2>Speed</h2>\n<p>Over each car's fastest lap, with the corners' numbers, and then over "
        "its whole race.</p>\n",
        charts_.lap_speeds());
  }

  void gather(const TickBlock& block) {
    for (const Event& event : block.events) {
      if (event.car != kNoCar && event.kind != EventKind::kCause) {
        ++counts_[event.car][static_cast<std::size_t>(event.kind)];
      }
      if (is_listed(event) && ++listable_ <= kMostListedEvents) {
        listed_.push_back({event, cause_of(event, block.events_at(event.tick))});
      }
    }
    links_.gather(block);
    for (const SeatChange& change : block.seat_changes) {
      if (++listable_ <= kMostListedEvents) seat_changes_.push_back(change);
    }
  }

  std::string name(std::size_t car) const { return name_markup(options_, car); }

  // Choosing a car fades the others, with no script.
  std::string seat_styles() const {
    std::string styles;
    for (std::size_t seat = 0; seat < counts_.size(); ++seat) {
      styles += fmt::format(
          ".c{0}{{--hue:{1}}}nav:has(#s{0}:checked)~main svg .car:not(.c{0}){{opacity:.12}}"
          "nav:has(#s{0}:checked)~main .own:not(.c{0}){{display:none}}\n",
          seat, (215 + seat * 137) % 360);
    }
    return styles;
  }

  std::string summary() const {
    return fmt::format(
        "<p>{}{} car(s), seed {}. Started {}; {} ticks of simulation version {}.{}</p>\n",
        recording_.outline().has_finish() ? text(options_.laps, " lap(s), ") : "", counts_.size(),
        options_.seed, started_text(recording_), recording_.ticks(),
        recording_.simulation_version(),
        recording_.outcome() ? "" : " The file is cut short before the race's end.");
  }

  std::string chooser() const {
    std::string nav =
        "<nav aria-label='Car to show'><label><input type='radio' name='car' checked> All "
        "cars</label>\n";
    for (std::size_t seat = 0; seat < counts_.size(); ++seat) {
      nav += text("<label class='", seat_classes(seat), "'><input type='radio' name='car' id='s",
                  seat, "'> ", name(seat), "</label>\n");
    }
    return nav + "</nav>\n";
  }

  std::string results() const {
    const bool is_rated = std::ranges::any_of(
        outcome_.results, [](const Result& result) { return result.score || result.stars; });
    HtmlTable table({">Place", "Name", "Vehicle", ">Time", ">Best lap", ">Laps", ">Respawns",
                     is_rated ? ">Score" : ""});
    for (const Result& result : outcome_.results) {
      table.add_row(seat_classes(result.seat),
                    {text(result.place), name(result.seat) + html_text(result_remarks(result)),
                     html_text(result.vehicle), result_time_text(result),
                     result.best_lap_s > 0 ? time_text(result.best_lap_s) : "-", text(result.laps),
                     text(result.respawns),
                     text(result.score ? fmt::format("{:.1f} ", *result.score) : "",
                          result.stars ? stars_text(*result.stars) : "")});
    }
    return (outcome_.teams.empty() ? "" : text("<p>", html_text(teams_text(outcome_)), "</p>\n")) +
           std::move(table).finish();
  }

  std::string lap_times() const {
    if (options_.laps == 1) return {};
    std::vector<std::string> headings{"Lap"};
    for (int lap = 1; lap <= laps_.lap_count(); ++lap) headings.push_back(text(">", lap));
    HtmlTable table(headings);
    for (const Result& result : outcome_.results) {
      const std::span laps = laps_.laps(result.seat);
      std::vector cells{name(result.seat)};
      for (const Lap& lap : laps) {
        const std::string seconds = fmt::format("{:.2f}", lap.seconds());
        cells.push_back(&lap == fastest_of(laps) ? text("<strong>", seconds, "</strong>")
                                                 : seconds);
      }
      cells.resize(headings.size(), "-");
      table.add_row(seat_classes(result.seat), cells);
    }
    return "<p>Lap times in seconds, to within a tick.</p>\n" + std::move(table).finish();
  }

  std::string speed_traces() const {
    std::string figures = "<div class='traces'>\n";
    for (std::size_t seat = 0; seat < counts_.size(); ++seat) {
      figures += text("<figure class='own ", seat_classes(seat), "'><figcaption>", name(seat),
                      "</figcaption>", charts_.race_speed(seat), "</figure>\n");
    }
    return figures + "</div>\n";
  }

  std::string event_counts() const {
    std::vector<std::string> headings{"How many"};
    std::vector<std::size_t> kinds;
    for (std::size_t kind = 0; kind < kEventKinds.size(); ++kind) {
      if (std::ranges::none_of(counts_, [&](const auto& own) { return own[kind] != 0; })) continue;
      kinds.push_back(kind);
      headings.push_back(text(">", in_words(kEventKinds[kind].name)));
    }
    HtmlTable table(headings);
    for (const Result& result : outcome_.results) {
      std::vector cells{name(result.seat)};
      for (const std::size_t kind : kinds) cells.push_back(text(counts_[result.seat][kind]));
      table.add_row(seat_classes(result.seat), cells);
    }
    return std::move(table).finish();
  }

  std::string event_list() {
    HtmlTable table({">Time", ">Tick", "Car", "Event", "Subject", "Caused by", "Where"});
    const auto add = [&](std::uint32_t tick, std::uint8_t car, std::string_view what,
                         const std::string& subject, const std::string& cause = {},
                         const std::string& place = {}) {
      table.add_row(
          car == kNoCar ? "" : text("own ", seat_classes(car)),
          {time_text(std::max(race_seconds(recording_, tick), 0.0)), text(tick),
           car == kNoCar ? "" : name(car), in_words(what), html_text(subject), cause, place});
    };
    auto change = seat_changes_.begin();
    const auto add_changes_until = [&](std::uint32_t tick) {
      for (; change != seat_changes_.end() && change->tick <= tick; ++change) {
        add(change->tick, change->seat, name_of(change->kind), "");
      }
    };
    const SubjectNames subjects(recording_);
    for (const auto& [event, cause] : listed_) {
      add_changes_until(event.tick);
      add(event.tick, event.car, name_of(event.kind),
          event.kind == EventKind::kLap ? text(event.subject) : subjects.of(event),
          cause ? name(*cause) : "", event.car != kNoCar ? charts_.place_of(event) : "");
    }
    add_changes_until(kMaxRecordedTicks);
    return text("<p>",
                listable_ > kMostListedEvents
                    ? text("The first ", kMostListedEvents, " of ", listable_, " main events")
                    : "The main events",
                ". <code>hookline replay export</code> gives them all.</p>\n",
                std::move(table).finish());
  }

  const Recording& recording_;
  const RaceOptions& options_;
  Track track_;
  LapRecord laps_;
  Outcome outcome_;
  ReportCharts charts_;
  ReportLinks links_;
  std::vector<std::array<std::size_t, kEventKinds.size()>> counts_;  // by seat and kind
  std::vector<Incident> listed_;
  std::vector<SeatChange> seat_changes_;
  std::size_t listable_ = 0;
};

}  // namespace

std::string html_report(const Recording& recording) { return Report(recording).page(); }

std::string started_text(const Recording& recording) {
  return utc_text(std::clamp<std::int64_t>(recording.started(), 0, 1LL << 36));
}

}  // namespace hookline
