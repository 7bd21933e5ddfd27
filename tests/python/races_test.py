"""The part of the package that needs only NumPy."""

import threading
import unittest

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import hookline
from support import STEERING, Case, command, follow_road, part


def drive(races, observations, steps):
    history = []
    for _ in range(steps):
        observations, *rest, info = races.step(follow_road(observations))
        history.append(np.column_stack([observations, *rest, *info.values()]))
    return np.array(history)


class RacesTest(Case):
    def test_a_seed_gives_the_same_arrays_on_any_number_of_threads(self):
        def run(threads, seed):
            races = hookline.Races(12, threads=threads, track=["meadow", "desert"], bots=3,
                                   controls=STEERING, max_episode_steps=40)
            return drive(races, races.reset(seed)[0], 130)

        alone = run(1, 7)
        for threads in (2, 3, 8):
            assert_array_equal(run(threads, 7), alone)
        assert_array_equal(run(2, 8)[:, :-1], alone[:, 1:])

    def test_observations_measure_a_straight_road(self):
        races = hookline.Races(track=self.strip(), mode="race", bots=1, controls=STEERING,
                               vehicle="scout")
        seen = races.reset(1)[0][0]
        road = part(seen, "road", 10)
        metres = 10 + 4 * np.array([0, 1, 2, 4, 6, 9, 13, 18, 25, 35])
        assert_allclose((road[:, 2] - road[:, 0]) * metres, 24, atol=0.1)
        assert_allclose(road[:, 1] * metres, metres - 10, rtol=0.05, atol=0.1)
        ranges = part(seen, "ranges")[0] * 100
        self.assertAlmostEqual(ranges[0] - ranges[7], -(road[0, 0] + road[0, 2]) * 10, 1)
        assert_allclose(ranges[[1, 6]], ranges[[0, 7]] * 2 ** 0.5, rtol=0.01)
        assert_array_equal(part(seen, "rivals", 4)[:, 0], [1, 0, 0, 0])
        self.assertAlmostEqual(part(seen, "car")[0, 0] * 30, 33, 3)
        for _ in range(10):
            turning = races.step([[0.5, 1]])[0][0]
        self.assertGreater(part(turning, "motion")[0, 3], 0.05)
        self.assertLess(part(turning, "road", 10)[-1, 2], road[-1, 2])

    def test_every_stage_can_be_raced_in_its_own_mode_and_its_things_are_seen(self):
        seen = set()
        for stage in command("list")["stages"]:
            races = hookline.Races(track=stage["name"], bots=3, controls=["autopilot"])
            races.reset(1)
            for _ in range(300):
                observations, rewards, *_ = races.step([[1]])
                self.assertTrue(np.isfinite(observations).all() and np.isfinite(rewards).all())
                seen.update(name for name in hookline.OBSERVATION if part(observations, name).any())
        self.assertEqual(seen, set(hookline.OBSERVATION))

    def test_rewards_add_up_and_can_be_replaced(self):
        def total(reward):
            races = hookline.Races(track=self.strip(), mode="race", controls=STEERING,
                                   reward=reward)
            start = races.reset(1)[1]["distance"][0]
            rewards = 0
            while True:
                _, reward, terminated, truncated, info = races.step([[0, 1]])
                rewards += reward[0]
                if terminated[0] or truncated[0]:
                    self.assertTrue(terminated[0])
                    return rewards, info["distance"][0] - start

        rewards, metres = total(hookline.DEFAULT_REWARD)
        self.assertAlmostEqual(rewards, 1 + metres / 100, 4)
        self.assertEqual(total({"finish": 5})[0], 5)
        self.assertAlmostEqual(total(lambda seen, info: -info["progress"])[0], -metres, 2)

    def test_agents_share_a_race_which_ends_for_all_at_once(self):
        races = hookline.Races(2, track=self.strip(), mode="race", agents=2, controls=STEERING)
        races.reset(1)
        ended = np.zeros(4, bool)
        while not ended[0]:
            _, _, terminated, truncated, info = races.step([[0, 1], [0, 0], [0, 0.2], [0, 0.2]])
            ended = terminated | truncated
        assert_array_equal(terminated[:2], [True, False])
        assert_array_equal(truncated[:2], [False, True])
        assert_array_equal(info["place"][:2], [1, 2])

    def test_a_saved_state_goes_on_the_same_in_another_batch(self):
        options = {"track": "harbour", "bots": 4, "controls": STEERING, "max_episode_steps": 90}
        first, second = hookline.Races(2, **options), hookline.Races(2, **options)
        seen = drive(first, first.reset(3)[0], 60)[-1, :, :hookline.OBSERVATION_SIZE]
        states = first.save_state()
        restored = second.restore_state(states[::-1])[0]
        assert_array_equal(restored, seen[::-1])
        assert_array_equal(drive(second, restored, 70), drive(first, restored[::-1], 70)[:, ::-1])
        damaged = bytes([states[0][0] ^ 1]) + states[0][1:]
        for state, words in ((b"", "too short"), (damaged, "damaged"), (states[0][:-9], "damaged")):
            with self.assertRaisesRegex(ValueError, words):
                second.restore_state([states[1], state])
        with self.assertRaisesRegex(ValueError, "other tracks"):
            hookline.Races(2, **{**options, "laps": 9}).restore_state(states)

    def test_an_episode_is_an_ordinary_recording_that_reads_back_as_its_arrays(self):
        for track, mode in (("meadow", "race"), ("skyway", "rocket")):
            races = hookline.Races(track=track, mode=mode, laps=1, bots=2, controls=STEERING,
                                   record=self.folder / mode, max_episode_steps=900)
            seen, done = [races.reset(1)[0]], []
            is_over = False
            while not is_over:
                done.append(follow_road(seen[-1]))
                observations, _, terminated, truncated, info = races.step(done[-1])
                seen.append(observations)
                is_over = terminated[0] or truncated[0]
            [file] = (self.folder / mode).iterdir()
            command("replay", "verify", file)
            agent, *bots = hookline.read_recording(file, controls=STEERING)
            assert_array_equal(agent.observations, np.concatenate(seen[:-1]))
            assert_allclose(agent.actions[:-1], np.concatenate(done)[:-1], atol=0.005)
            self.assertEqual([agent.is_bot, *(bot.is_bot for bot in bots)], [False, True, True])
            self.assertGreater(bots[0].actions[:, 1].mean(), 0.5)
            if mode == "race":
                results = command("replay", "info", file)["results"]
                own = next(result for result in results if result["seat"] == 0)
                self.assertAlmostEqual(own["time_s"], info["time_s"][0], 3)

    def test_own_content_and_tuning_are_used_and_read_anew(self):
        def top_speed(**more):
            races = hookline.Races(vehicle="scout", content=self.folder / "own", **more)
            return round(float(part(races.reset()[0][0], "car")[0, 0]) * 30)

        for speed in (9, 40):
            self.write("own/karts.toml", f"[vehicle.scout]\ntop_speed = {speed}")
            self.assertEqual(top_speed(), speed)
        self.assertEqual(top_speed(tuning={"vehicle.scout.top_speed": np.float32(20)}), 20)

    def test_a_script_that_fails_is_an_error_and_needs_a_reset(self):
        self.write("own/bad.lua", "function on.tick() error('no more') end")
        self.write("own/modes.toml", "[mode.bad]\nscript = 'bad.lua'")
        races = hookline.Races(mode="bad", content=self.folder / "own", controls=STEERING)
        races.reset()
        with self.assertRaisesRegex(RuntimeError, "bad.lua.*no more"):
            races.step([[0, 0]])
        self.assertRaisesRegex(RuntimeError, "reset", races.step, [[0, 0]])
        self.assertEqual(races.reset(only=[False])[1]["tick"][0], 0)

    def test_an_episode_that_a_reset_cuts_off_is_recorded(self):
        races = hookline.Races(controls=STEERING, record=self.folder / "cut", without=None)
        races.reset()
        races.reset()
        races.step([[0, 1]])
        races.reset()
        [file] = (self.folder / "cut").iterdir()
        self.assertEqual(len(hookline.read_recording(file)[0].actions), 1)

    def test_bad_input_is_named(self):
        for options, words in (
                ({"trak": "x"}, "'trak'; try: track"), ({"track": "medow"}, "medow"),
                ({"track": []}, "track"), ({"track": 3}, "track"), ({"track": "a\0"}, "track"),
                ({"mode": "golf"}, "golf"), ({"bots": -1}, "bots"), ({"bots": 1.5}, "bots"),
                ({"vehicle": "tank"}, "tank"), ({"controls": ["horn"]}, "horn"),
                ({"controls": []}, "controls"), ({"ticks_per_action": 0}, "ticks_per_action"),
                ({"scale": float("nan")}, "scale"), ({"tuning": {"race.count": 1}}, "count"),
                ({"tuning": {"race.countdown": object()}}, "race.countdown"),
                ({"reward": {"speed": 1}}, "speed"), ({"reward": {"crash": None}}, "crash"),
                ({"content": "nowhere"}, "nowhere"), ({"without": ["fun"]}, "fun"),
                ({"track": "stadium", "bots": 60}, "cars"), ({"threads": "2"}, "threads")):
            with self.subTest(options), self.assertRaisesRegex((ValueError, TypeError), words):
                hookline.Races(**options)
        races = hookline.Races(2, controls=STEERING)
        for early in (lambda: races.step(np.zeros((2, 2))), races.save_state):
            self.assertRaisesRegex(RuntimeError, "reset", early)
        races.reset()
        for actions, words in (([0, 0], r"shape \(2, 2\), not \(2,\)"), ("go", "numbers"),
                               ([[0, 0], [0, np.nan]], r"throttle at \[1, 1\] is NaN"),
                               (np.full((2, 2), -np.inf), "infinite"), (None, "numbers")):
            with self.assertRaisesRegex((ValueError, TypeError), words):
                races.step(actions)
        self.assertTrue(np.isfinite(races.step(np.full((2, 2), 1e30)[::-1].T)[0]).all())
        self.assertRaisesRegex(ValueError, "seed", races.reset, -1)
        self.assertRaisesRegex(ValueError, "gone.hlr", hookline.read_recording, "gone.hlr")
        races.close()
        self.assertRaisesRegex(RuntimeError, "closed", races.reset)

    def test_closing_waits_for_another_thread(self):
        races = hookline.Races(64, controls=STEERING)
        races.reset()
        has_begun, errors = threading.Event(), []

        def step():
            try:
                while True:
                    races.step(np.ones((64, 2)))
                    has_begun.set()
            except RuntimeError as error:
                errors.append(str(error))

        thread = threading.Thread(target=step)
        thread.start()
        has_begun.wait()
        races.close()
        thread.join()
        self.assertEqual(errors, ["it has been closed"])


if __name__ == "__main__":
    unittest.main()
