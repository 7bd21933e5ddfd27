#include "server/ratings.hpp"

#include <catch2/catch.hpp>

namespace hookline::test {

TEST_CASE("a race with a tie is rated as openskill 5.0.1 rates it") {
  const std::vector after =
      rated(std::vector<Rating>{{}, {31, 4}, {18, 6}, {27, 2}}, std::vector{2, 3, 1, 3});
  const std::vector<Rating> expected{{27.46899465154788, 7.993480612196382},
                                     {30.030912460701693, 3.9669365443063165},
                                     {20.215493010988293, 5.971661863471321},
                                     {26.853594756953665, 1.9997983481684891}};
  for (std::size_t player = 0; player < expected.size(); ++player) {
    CHECK(after[player].mean == Approx(expected[player].mean).epsilon(1e-9));
    CHECK(after[player].deviation == Approx(expected[player].deviation).epsilon(1e-9));
  }
}

}  // namespace hookline::test
