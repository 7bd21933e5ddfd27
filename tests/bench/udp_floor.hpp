#ifndef HOOKLINE_TESTS_BENCH_UDP_FLOOR_HPP
#define HOOKLINE_TESTS_BENCH_UDP_FLOOR_HPP

namespace hookline::test {

// Prints what it costs only to receive and send the datagrams of so many rooms.
void bench_udp_floor(int rooms, int players);

}  // namespace hookline::test

#endif
