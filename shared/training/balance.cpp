#include "training/balance.hpp"

#include <algorithm>
#include <boost/math/distributions/students_t.hpp>
#include <cmath>
#include <numeric>

#include "base/error.hpp"
#include "sim/results.hpp"
#include "sim/simulation.hpp"
#include "system/worker_pool.hpp"

namespace hookline {
namespace {

constexpr double kRisk = 0.05;

double mean_of(const std::vector<double>& samples) {
  return std::reduce(samples.begin(), samples.end()) /
         static_cast<double>(std::max<std::size_t>(samples.size(), 1));
}

// Student's interval. One sample says nothing about the spread.
Estimate estimate_mean(const std::vector<double>& samples, double risk) {
  const double mean = mean_of(samples);
  const auto count = static_cast<double>(samples.size());
  double reach = std::numeric_limits<double>::infinity();
  if (samples.size() > 1) {
    double squares = 0;
    for (const double sample : samples) squares += (sample - mean) * (sample - mean);
    reach = quantile(boost::math::students_t(count - 1), 1 - risk / 2) *
            std::sqrt(squares / (count - 1) / count);
  }
  return {mean, mean - reach, mean + reach, samples.size()};
}

// Wilson's interval, which is also right for a vehicle that never wins.
Estimate estimate_rate(double rate, std::size_t trials) {
  constexpr double kZ2 = 1.959964 * 1.959964;
  if (trials == 0) return {0, 0, 1};
  const auto count = static_cast<double>(trials);
  const double middle = (rate * count + kZ2 / 2) / (count + kZ2);
  const double reach = std::sqrt(kZ2 * (rate * (1 - rate) * count + kZ2 / 4)) / (count + kZ2);
  return {rate, std::clamp(middle - reach, 0.0, rate), std::clamp(middle + reach, rate, 1.0),
          trials};
}

template <class Item>
void shuffle(std::vector<Item>& items, Random random) {
  for (std::size_t left = items.size(); left > 1; --left)
    std::swap(items[left - 1], items[random.below(left)]);
}

}  // namespace

BalanceTrial::BalanceTrial(const std::shared_ptr<const Course>& course, BalancePlan plan,
                           std::size_t threads)
    : plan_(std::move(plan)), races_(plan_.races) {
  // Whatever is wrong with the plan shows in the first, and not after all of them.
  races_.at(0) = run(course, 0);
  WorkerPool(threads).run(races_.size() - 1, threads,
                          [&](std::size_t index) { races_[index + 1] = run(course, index + 1); });
}

BalanceTrial::Race BalanceTrial::run(const std::shared_ptr<const Course>& course,
                                     std::size_t number) const {
  RaceOptions options = plan_.race;
  const std::size_t cars = options.entrants.size();
  const Random round = Random{options.seed}.branch(number / cars);
  std::vector<std::size_t> dealt(plan_.vehicles.size());
  std::iota(dealt.begin(), dealt.end(), 0);
  shuffle(dealt, round.branch(0));
  for (std::size_t i = 0; dealt.size() < cars; ++i) dealt.push_back(dealt[i]);
  dealt.resize(cars);
  shuffle(dealt, round.branch(1));
  // Rotating through shuffled slots changes a car's neighbours and team mates in each race.
  std::vector<std::uint8_t> slots(cars);
  std::iota(slots.begin(), slots.end(), 0);
  shuffle(slots, round.branch(2));
  options.seed = round.branch(3 + number % cars).state >> 32U;
  for (std::size_t seat = 0; seat < cars; ++seat) {
    options.entrants[seat].vehicle = plan_.vehicles[dealt[seat]];
    options.grid.push_back(slots[(seat + number) % cars]);
  }

  const auto setup = std::make_shared<const Setup>(course, std::move(options));
  const Outcome outcome = outcome_of(*setup, race_bots(setup, [](const auto&... /*tick*/) {}));
  Race race;
  for (const Result& result : outcome.results) {
    race.push_back({dealt[result.seat], setup->cars[result.seat].slot,
                    (result.rank != 0 ? result.rank : result.place) == 1 ? 1.0 : 0.0,
                    static_cast<double>(result.place),
                    result.finished && !result.is_out && setup->outline.has_finish()
                        ? std::optional(result.time_s)
                        : std::nullopt});
  }
  return race;
}

Showing BalanceTrial::showing_of(std::size_t Start::*group, std::size_t member,
                                 const BalanceTrial* before) const {
  constexpr std::size_t kFigures = 3;
  using Figures = std::array<std::vector<double>, kFigures>;
  const auto figures_in = [&](const Race& race) {
    Figures figures;
    for (const Start& start : race) {
      if (start.*group != member) continue;
      figures[0].push_back(start.win);
      figures[1].push_back(start.place);
      if (start.time_s) figures[2].push_back(*start.time_s);
    }
    return figures;
  };
  Showing showing;
  Figures samples;
  double wins = 0;
  for (std::size_t race = 0; race < races_.size(); ++race) {
    const Figures own = figures_in(races_[race]);
    const Figures other = before != nullptr ? figures_in(before->races_[race]) : Figures{};
    showing.starts += own[0].size();
    showing.finishes += own[2].size();
    wins += std::reduce(own[0].begin(), own[0].end());
    for (std::size_t figure = 0; figure < kFigures; ++figure) {
      if (own[figure].empty() || (before != nullptr && other[figure].empty())) continue;
      samples[figure].push_back(mean_of(own[figure]) - mean_of(other[figure]));
    }
  }
  const double risk =
      before != nullptr ? kRisk / static_cast<double>(kFigures * plan_.vehicles.size()) : kRisk;
  showing.win_rate = before != nullptr
                         ? estimate_mean(samples[0], risk)
                         : estimate_rate(wins / std::max(static_cast<double>(showing.starts), 1.0),
                                         showing.starts);
  showing.place = estimate_mean(samples[1], risk);
  showing.time_s = estimate_mean(samples[2], risk);
  showing.name = group == &Start::slot ? text(member + 1) : plan_.vehicles[member];
  return showing;
}

std::vector<Showing> BalanceTrial::by_vehicle() const {
  return showings(&Start::vehicle, plan_.vehicles.size(), nullptr);
}

std::vector<Showing> BalanceTrial::by_slot() const {
  return showings(&Start::slot, plan_.race.entrants.size(), nullptr);
}

std::vector<Showing> BalanceTrial::changes_from(const BalanceTrial& before) const {
  return showings(&Start::vehicle, plan_.vehicles.size(), &before);
}

std::vector<Showing> BalanceTrial::showings(std::size_t Start::*group, std::size_t count,
                                            const BalanceTrial* before) const {
  std::vector<Showing> all;
  all.reserve(count);
  for (std::size_t member = 0; member < count; ++member)
    all.push_back(showing_of(group, member, before));
  return all;
}

}  // namespace hookline
