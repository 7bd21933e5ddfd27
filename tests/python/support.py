"""What the tests of the Python package share."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np

import hookline

PROGRAM = os.environ["HOOKLINE_PROGRAM"]
STEERING = ["steer", "throttle"]


def command(*words):
    done = subprocess.run([PROGRAM, *map(str, words), "--json"], capture_output=True, check=True)
    return json.loads(done.stdout.splitlines()[0])


def part(observations, name, rows=1):
    return observations[..., hookline.OBSERVATION[name]].reshape(*observations.shape[:-1], rows, -1)


def follow_road(observations):
    """Steers at the middle of the road 16 m ahead."""
    ahead = part(observations, "road", 10)[..., 3, :]
    steer = np.clip(2 * (ahead[..., 0] + ahead[..., 2]), -1, 1)
    return np.stack([steer, 1 - 0.5 * abs(steer)], axis=-1)


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path

    def strip(self):
        """A straight road, 24 m wide and 310 m to its finish."""
        return self.write("strip.toml", """width = 24
            start = { point = "a", ahead = 90 }
            finish = { point = "b" }
            points = [{ name = "a", at = [0, 0] }, { name = "b", at = [400, 0] }, { at = [600, 0] }]
            """)

    def serve(self, *more):
        server = subprocess.Popen(
            [PROGRAM, "serve", "--bind", "127.0.0.1", "--port", "0", "--no-http", "--laps", "1",
             "--data", self.folder / "data", "--start-delay", "0", "--no-discoverable", *more],
            stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
        self.addCleanup(server.communicate)
        self.addCleanup(server.kill)
        return next(line for line in server.stderr if "listening on" in line).split()[-1]
