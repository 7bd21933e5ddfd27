"""The environments, against Gymnasium's own checker and its own vector form."""

import ctypes
import gc
import os
import subprocess
import sys
import unittest
import warnings
from pathlib import Path

import gymnasium
import numpy as np
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode
from numpy.testing import assert_allclose, assert_array_equal

import hookline
from support import STEERING, Case, command, follow_road

NAME = "Hookline/Race-v0"


class Heap(ctypes.Structure):
    _fields_ = [(f"field{index}", ctypes.c_size_t) for index in range(10)]


def bytes_in_use():
    gc.collect()
    mallinfo2 = ctypes.CDLL(None).mallinfo2
    mallinfo2.restype = Heap
    heap = mallinfo2()
    return heap.field4 + heap.field7


class EnvironmentTest(Case):
    def test_the_checker_has_nothing_to_say(self):
        for options in ({}, {"track": "stadium", "bots": 3}, {"track": "ruins"}):
            with warnings.catch_warnings():
                warnings.simplefilter("error")
                check_env(gymnasium.make(NAME, **options).unwrapped)

    def test_the_native_batch_does_just_what_gymnasiums_own_does(self):
        options = {"track": self.strip(), "mode": "race", "bots": 1, "controls": STEERING,
                   "max_episode_steps": 150}
        actions = np.array([[0, 1], [0, 0.3], [0, 0.9]], np.float32)
        for mode in AutoresetMode:
            native = gymnasium.make_vec(NAME, 3, autoreset_mode=mode, **options)
            self.assertIsInstance(native, hookline.RaceVectorEnv)
            theirs = gymnasium.make_vec(NAME, 3, "sync", {"autoreset_mode": mode}, **options)
            assert_array_equal(native.reset(seed=5)[0], theirs.reset(seed=5)[0])
            endings = np.zeros(2)
            for _ in range(400):
                *ours, info = native.step(actions)
                *wanted, wanted_info = theirs.step(actions)
                for own, other in zip(ours, wanted):
                    assert_array_equal(own, other)
                self.assertEqual(info.keys(), wanted_info.keys())
                assert_array_equal(info["distance"], wanted_info["distance"])
                ended = ours[2] | ours[3]
                endings += ours[2].sum(), ours[3].sum()
                for index in np.flatnonzero(info.get("_final_obs", [])):
                    assert_array_equal(info["final_obs"][index], wanted_info["final_obs"][index])
                    self.assertEqual(info["final_info"]["time_s"][index],
                                     wanted_info["final_info"]["time_s"][index])
                if mode == AutoresetMode.DISABLED and ended.any():
                    self.assertRaises(gymnasium.error.ResetNeeded, native.step, actions)
                    assert_array_equal(*(envs.reset(options={"reset_mask": ended})[0]
                                         for envs in (native, theirs)))
            self.assertTrue(endings.all())

    def test_ten_thousand_leave_nothing_behind(self):
        def use(count):
            for _ in range(count):
                with gymnasium.make(NAME, bots=1) as env:
                    env.reset()
                    env.step(env.action_space.sample())
            for _ in range(count // 100):
                envs = gymnasium.make_vec(NAME, 64, track="stadium", threads=2)
                envs.reset()
                envs.close()
            return bytes_in_use(), len(os.listdir("/proc/self/task")), len(gc.get_objects())

        before, after = use(10_000), use(10_000)
        self.assertLess(after[0] - before[0], 100_000)
        self.assertEqual(after[1], before[1])
        self.assertLess(after[2] - before[2], 100)

    def test_a_server_shows_what_its_recording_does_and_a_reset_leaves_its_race(self):
        address = self.serve("--sync", "strict", "--track", "meadow", "--strict-timeout", "20",
                             "--fill-to", "2", "--difficulty", "easy")
        with hookline.OnlineRaceEnv(address, controls=STEERING, keys=self.folder) as env:
            env.step(follow_road(env.reset()[0]))
            seen = [env.reset()[0]]
            terminated = truncated = False
            while not (terminated or truncated):
                observation, _, terminated, truncated, info = env.step(follow_road(seen[-1]))
                seen.append(observation)
            self.assertTrue(terminated)
            self.assertRaises(gymnasium.error.ResetNeeded, env.step, [0, 0])
        [file] = (self.folder / "data/recordings").iterdir()
        recorded = hookline.read_recording(file, [0], controls=STEERING)[0].observations
        self.assertEqual(len(recorded), len(seen) - 1)
        for name in ("motion", "car", "race", "road"):
            where = hookline.OBSERVATION[name]
            assert_allclose(np.array(seen[:-1])[:, where], recorded[:, where], atol=0.02)
        own = next(row for row in command("replay", "info", file)["results"] if row["seat"] == 0)
        self.assertAlmostEqual(own["time_s"], info["time_s"], 3)
        for room in ("", "other"):
            with hookline.OnlineRaceEnv(address, controls=STEERING, keys=self.folder,
                                        room=room) as env:
                self.assertLess(env.reset()[1]["distance"], 0)
                for _ in range(50):
                    env.step([0, 1])
        with hookline.OnlineRaceEnv(address, vehicle="tank", keys=self.folder) as env:
            self.assertRaisesRegex(ValueError, "tank", env.reset)

    def test_stable_baselines_makes_it_by_its_id(self):
        from stable_baselines3.common.env_util import make_vec_env
        self.assertEqual(make_vec_env("Hookline/Race-v0", 2).reset().shape[0], 2)

    def test_the_example_trains_and_its_driver_joins_a_server(self):
        def example(*words):
            script = Path(__file__).parents[2] / "examples/training/train.py"
            return subprocess.run([sys.executable, script, *words], cwd=self.folder, check=True,
                                  env={**os.environ, "XDG_DATA_HOME": str(self.folder)},
                                  stdout=subprocess.PIPE, text=True).stdout

        self.assertRegex(example("--steps", "200000", "--test", self.strip()), "After .* finishes")
        address = self.serve("--sync", "strict", "--track", self.strip(), "--mode", "race",
                             "--races", "1")
        self.assertIn("Online, it finishes", example("--join", address))


if __name__ == "__main__":
    unittest.main()
