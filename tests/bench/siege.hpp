#ifndef HOOKLINE_TESTS_BENCH_SIEGE_HPP
#define HOOKLINE_TESTS_BENCH_SIEGE_HPP

namespace hookline::test {

// One address does its worst to a server, while a player at another opens rooms and races.
void bench_siege(double seconds);

}  // namespace hookline::test

#endif
