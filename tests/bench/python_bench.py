"""Agent steps a second through Python, and the time to start."""

import sys
import time

import gymnasium
import numpy as np

import hookline

TRACK = sys.argv[1] if len(sys.argv) > 1 else "meadow"
ROAD = hookline.OBSERVATION["road"].start + 18


def steps_a_second(count, threads, **options):
    envs = gymnasium.make_vec("Hookline/Race-v0", count, track=TRACK, threads=threads, **options)
    seen, _ = envs.reset(seed=1)
    actions = np.zeros(envs.action_space.shape, np.float32)
    actions[:, 1] = 0.8
    steps = max(400_000 // count // (1 + options.get("bots", 0)), 400)
    spent = 0
    for _ in range(steps):
        actions[:, 0] = 2 * (seen[:, ROAD] + seen[:, ROAD + 2])
        began = time.perf_counter()
        seen = envs.step(actions)[0]
        spent += time.perf_counter() - began
    return count * steps / spent


def seconds_to(work):
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


each = seconds_to(lambda: [gymnasium.make("Hookline/Race-v0").reset() for _ in range(1000)])
batch = seconds_to(lambda: gymnasium.make_vec("Hookline/Race-v0", 1000, bots=7).reset())
print(f"Starting 1,000: {each:.2f} s one by one, and {batch:.2f} s as a batch with 7 bots each")
for count, options in ((1, {}), (64, {}), (1024, {}), (128, {"bots": 7})):
    rounds = [[steps_a_second(count, threads, **options) for threads in (1, 2)] for _ in range(3)]
    one, two = np.median(rounds, axis=0)
    cars = 1 + options.get("bots", 0)
    print(f"{count} races of {cars}: {one:,.0f} agent steps and {6 * cars * one:,.0f} car-ticks "
          f"a second; {two / one:.2f} times that on two threads")
