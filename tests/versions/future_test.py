"""Today's C API and replay tools, with what a later server sends and records."""

import json
import math
import unittest
from pathlib import Path

from binding import LIBRARY, hl
from c_api_test import Case, listed, output_of, xyz

TODAY = Path(LIBRARY).parents[1] / "bin/hookline"


class Future(Case):
    def test_a_mode_that_this_version_has_never_heard_of(self):
        self.serve("--sync", "strict", "--mode", "starfall", "--track", "colosseum",
                   "--fill-to", "2", "--difficulty", "easy", "--races", "1")
        ann = self.start(b"Ann", flags=hl.UNPACED)
        race = self.until(ann.race)
        rules = ann.rules()
        self.assertEqual((race.mode, rules.is_arena, rules.is_predicted), (b"starfall", 1, 0))
        self.assertEqual((rules.entity_kinds[0].name, rules.entity_kinds[0].shape),
                         (b"star", b"box"))
        self.assertEqual((rules.counters[0].label, rules.counters[0].style), (b"Stars", b"number"))
        seat, messages, used, readings = race.seats[0], set(), set(), set()

        def drive():
            world, car = ann.world(), ann.own_car()
            messages.update(message.text for message in listed(world, "messages"))
            readings.update(each.value for each in listed(world, "readings") if each.owner == seat)
            while event := ann.next_event():
                if event.kind == hl.EVENT_POWER_USED:
                    used.add(ann.race().powers[event.subject].name)
            for star in listed(world, "entities", "entity_count"):
                if star.kind == 0:
                    q = car.orientation
                    nose = math.atan2(2 * (q.x * q.z + q.w * q.y), 1 - 2 * (q.x**2 + q.y**2))
                    x, _, z = (a - b for a, b in zip(xyz(star.position), xyz(car.position)))
                    left = math.remainder(math.atan2(x, z) - nose, math.tau)
                    controls.update(steer=max(-1, min(1, -3 * left)), throttle=0.5,
                                    buttons=hl.ITEM if car.item >= 0 else 0)
            return ann.next_outcome()

        controls = {}
        while not (outcome := drive()):
            ann.wait(0.002)
            self.assertEqual(ann.update(), hl.ONLINE)
            ann.hold(**controls)
        self.assertEqual((outcome.results[0].name, outcome.inputs_missed), (b"Ann", 0))
        self.assertLessEqual({0, 1}, readings)
        self.assertIn(b"Ann has a star", messages)
        self.assertEqual(used, {b"flip"})

        recording = json.loads(self.server.stdout.readline())["recording"]
        self.server.wait()
        self.assertIn("Ann", output_of(TODAY, "replay", "export", "--poses", recording))
        report = self.folder / "report.html"
        output_of(TODAY, "replay", "report", recording, "-o", report)
        self.assertIn("starfall", report.read_text())


if __name__ == "__main__":
    unittest.main(defaultTest="Future")
