"""The C API through ctypes, against `hookline serve` on loopback."""

import ctypes
import json
import math
import os
import re
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

from binding import LIBRARY, constants, functions, hl


def output_of(*command):
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def listed(view, field, count=None):
    return getattr(view, field)[:getattr(view, count or f"{field[:-1]}_count")]


def xyz(vector):
    return vector.x, vector.y, vector.z


class Client:
    """Calls the function of the same name, and gives a struct or None for a pointer."""

    def __init__(self, server, names, keys, flags=0):
        self.players = len(names)
        self.handle = hl.connect(hl.Options(server, tuple(names), os.fsencode(keys), flags))

    def __getattr__(self, name):
        def call(*arguments):
            result = functions[name](self.handle, *arguments)
            if isinstance(result, ctypes._Pointer):
                return result.contents if result else None
            return result
        return call

    def hold(self, **controls):
        return self.drive((hl.Input * self.players)(*[hl.Input(**controls)] * self.players),
                          self.players)

    def own_car(self):
        return self.scene().cars[self.race().seats[0]]

    def close(self):
        hl.close(self.handle)
        self.handle = None


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.clients = []

    def serve(self, *arguments, port="0", data="data"):
        self.server = self.enterContext(subprocess.Popen(
            [os.environ["HOOKLINE_PROGRAM"], "serve", "--bind", "127.0.0.1", "--port", port,
             "--data", self.folder / data, "--start-delay", "0", "--laps", "1", "--seed", "1",
             "--strict-timeout", "30", "--json", *arguments],
            stdout=subprocess.PIPE, stderr=subprocess.PIPE))
        self.addCleanup(self.server.kill)
        self.address = next(found[1] for line in self.server.stderr
                            if (found := re.search(rb"listening on (\S+)", line)))

    def connect(self, *names, flags=0, server=None):
        client = Client(server or self.address, names, self.folder / "keys", flags)
        self.addCleanup(client.close)
        self.clients.append(client)
        return client

    def start(self, *names, flags=0):
        client = self.connect(*names, flags=flags)
        client.join(None)
        client.set_ready(1)
        return client

    def until(self, condition, **controls):
        """Runs every client's frames until the condition gives something, and returns that."""
        deadline = time.monotonic() + 60
        while not (result := condition()):
            self.assertLess(time.monotonic(), deadline, [c.error() for c in self.clients])
            self.clients[0].wait(0.002)
            for client in self.clients:
                client.update()
                client.hold(**controls)
        return result

    def assert_fails(self, client, result, words):
        self.assertEqual(result, -1)
        self.assertIn(words, client.error().decode())


class Library(Case):
    def test_exports_its_header_and_nothing_else(self):
        symbols = output_of("nm", "--dynamic", "--defined-only", "--just-symbols", LIBRARY).split()
        self.assertEqual(set(symbols), {f"hookline_{name}" for name in functions})
        self.assertEqual(hl.abi_version(), hl.ABI_VERSION)
        self.assertIn(f"soname: [libhookline.so.{hl.ABI_VERSION}]",
                      output_of("readelf", "--dynamic", LIBRARY))

    def test_can_be_unloaded_as_editors_do(self):
        maps = output_of(sys.executable, "-c", f"""if True:
            import ctypes, _ctypes
            _ctypes.dlclose(ctypes.CDLL({LIBRARY!r})._handle)
            print(open("/proc/self/maps").read())""")
        self.assertNotIn("libhookline", maps)

    def test_every_function_takes_a_client_that_is_null_or_never_began(self):
        for handle in None, hl.connect(None):
            for name, function in functions.items():
                if name in ("abi_version", "connect", "close", "error", "local_servers"):
                    continue
                result = function(handle, *(kind() for kind in function.argtypes[1:]))
                if function.restype is ctypes.c_int32:
                    self.assertEqual(result, hl.CLOSED if name == "update" else -1, name)
                else:
                    self.assertEqual(bool(result), name in ("connection", "offers", "rooms"), name)
            self.assertRegex(hl.error(handle), b"is NULL|address is missing")
            hl.close(handle)


class Evening(Case):
    def test_an_owner_runs_a_room(self):
        self.serve("--name", "Attic")
        ann, bea = self.connect(b"Ann"), self.connect(b"Bea")
        self.until(lambda: any(server.name == b"Attic" and server.address == self.address for server
                               in listed(ann.local_servers(b"127.255.255.255"), "servers")))
        for client in ann, bea:
            client.join(hl.Join(room=b"den", opening=hl.JOIN_OR_CREATE))
            self.until(client.room)
        self.assertEqual(ann.offer_detail().server_name, b"Attic")
        self.assertGreater(ann.offer_detail().maps[0].point_count, 10)
        ann.set_colour(0, 0x123456)
        ann.choose(0, None, None)
        ann.set_rules(hl.Join(stage=b"harbour", laps=2, fill_to=2), 1)
        self.until(lambda: bea.room().stage == b"harbour")
        owner = bea.room_detail().members[0]
        self.assertEqual((owner.is_owner, owner.colour), (1, 0x123456))
        ann.order(hl.ORDER_KICK, ann.room().members[1].key)
        self.until(lambda: not bea.room())
        ann.request_boards(b"race", b"harbour")
        self.assertEqual(self.until(ann.next_boards).stage, b"harbour")

        ann.order(hl.ORDER_START, None)
        self.assertEqual(self.until(lambda: ann.hint(0)).text, b"Hold {accelerate} to drive")
        self.until(lambda: (gaps := ann.gaps()) is not None and gaps.value > 1)
        ann.order(hl.ORDER_PAUSE, None)
        self.until(lambda: ann.room_detail().paused_by == b"Ann")


class Errors(Case):
    def test_bad_options_close_the_client_with_the_cause(self):
        self.serve()
        for words, client in {
            "a port from 1 to 65535": self.connect(b"Ann", server=b"127.0.0.1:99999"),
            "1 to 4 players, not 0": self.connect(),
            "names[1] is missing": self.connect(b"Ann", None, b"Cy"),
            "name is longer than 256 bytes": self.connect(b"A" * 257),
            "unknown flags 8": self.connect(b"Ann", flags=9),
        }.items():
            self.assertEqual(client.connection().status, hl.CLOSED)
            self.assert_fails(client, client.set_ready(1), words)

    def test_bad_arguments_are_refused_and_the_connection_lives(self):
        self.serve()
        ann = self.connect(b"Ann")
        self.assert_fails(ann, ann.say(0, b"hello"), "not online")
        self.until(lambda: ann.update() == hl.ONLINE)
        self.assert_fails(ann, ann.choose(1, None, None), "the player must be from 0 to 0, not 1")
        self.assert_fails(ann, ann.vote(-1, None), "not -1")
        self.assert_fails(ann, ann.say(0, b"x" * 5000), "longer than 1024 bytes")
        self.assert_fails(ann, ann.join(hl.Join(laps=256)), "laps must be from 0 to 255")
        self.assert_fails(ann, ann.join(hl.Join(opening=3)), "opening must be from 0 to 2")
        self.assert_fails(ann, ann.drive(None, 1), "one input for each")
        self.assert_fails(ann, ann.drive(hl.Input(), 2), "one input for each")
        self.assert_fails(ann, ann.hold(steer=math.nan), "not finite")
        self.assert_fails(ann, ann.hold(buttons=256), "unknown buttons 256")
        self.assert_fails(ann, ann.wait(math.nan), "cannot wait")
        longest = b"x" * 256
        ann.join(hl.Join(longest, longest, hl.CREATE, 0, longest, longest, longest, longest))
        self.assertTrue(self.until(ann.next_refusal).text)
        self.assertEqual(ann.update(), hl.ONLINE)

    def test_the_servers_reason_for_closing_is_given(self):
        self.serve()
        nameless = self.connect(b"\xff not UTF-8")
        self.until(lambda: nameless.update() == hl.CLOSED)
        self.assertEqual(nameless.connection().reason, 8)  # BadName
        self.assert_fails(nameless, nameless.say(0, b"hello"), "name")

    def test_a_server_with_another_key_is_not_trusted(self):
        self.serve()
        ann = self.connect(b"Ann")
        self.until(lambda: ann.update() == hl.ONLINE)
        self.server.kill()
        self.server.wait()
        self.serve(port=self.address.split(b":")[1], data="other")
        again = self.connect(b"Ann")
        self.until(lambda: again.update() == hl.CLOSED)
        self.assertIn(b"key has changed", again.error())


class Game(Case):
    def test_the_lobby(self):
        self.serve()
        sofa, guest = self.connect("Zoë".encode(), b"Bo"), self.connect(b"Cy")
        sofa.join(hl.Join(b"Den", b"secret", hl.CREATE, laps=2, min_players=3, fill_to=5))
        self.until(sofa.room)
        offers = sofa.offers()
        mode = next(mode for mode in listed(offers, "modes") if mode.name == b"race")
        vehicle = listed(mode, "vehicles")[-1]
        ability = listed(offers, "abilities", "ability_count")[-1].name
        self.assertIn(vehicle, [offer.name for offer in listed(offers, "vehicles")])
        self.assertIn(b"grand", [cup.name for cup in listed(offers, "cups")])
        self.assertEqual(listed(offers.stages[0], "modes")[0], b"race")

        self.until(lambda: guest.update() == hl.ONLINE)
        guest.request_rooms()
        self.until(lambda: guest.rooms().room_count)
        self.assertIn((b"Den", 2, 1), [(room.name, room.players, room.has_password)
                                       for room in listed(guest.rooms(), "rooms")])
        guest.join(hl.Join(b"Den", b"guess"))
        self.assertIn(b"password", self.until(guest.next_refusal).text)
        guest.join(hl.Join(b"Den", b"secret", is_spectator=1))
        self.until(guest.room)
        sofa.choose(1, vehicle, ability)
        sofa.vote(1, b"meadow")
        sofa.set_ready(1)
        sofa.say(0, "ça va?".encode())
        chat = self.until(guest.next_chat)
        self.assertEqual((chat.name.decode(), chat.text.decode()), ("Zoë", "ça va?"))
        self.assertIsNone(guest.next_chat())

        self.until(lambda: sofa.room().member_count == 3 and sofa.room().members[1].is_ready)
        room = sofa.room()
        guest.leave()
        self.assertIsNone(guest.room())
        sofa.leave()  # The view is a copy, which outlives the room.
        self.assertEqual((room.name, room.laps, room.min_players, room.fill_to), (b"Den", 2, 3, 5))
        members = listed(room, "members")
        self.assertEqual([(m.local_player, m.is_spectator) for m in members],
                         [(0, 0), (1, 0), (-1, 1)])
        self.assertEqual((members[1].vehicle, members[1].ability, members[1].vote),
                         (vehicle, ability, b"meadow"))

    def check_track(self, race, scene):
        track = race.track
        self.assertEqual((track.name, track.is_closed, race.mode), (b"desert", 1, b"race"))
        indices = track.indices[:3 * track.triangle_count]
        self.assertEqual(max(indices), track.vertex_count - 1)
        self.assertLess(max(track.triangle_surfaces[:track.triangle_count]), track.surface_count)
        self.assertEqual(set(track.triangle_tiles[:track.triangle_count]),
                         set(range(-1, track.tile_count)))
        self.assertGreater(track.route_count, track.main_route_count)
        self.assertEqual(track.route[track.main_route_count - 1].next, 0)
        vertices = [xyz(vertex) for vertex in track.vertices[:track.vertex_count]]
        for car in listed(scene, "cars"):
            at = xyz(car.position)
            self.assertLess(math.dist(at, xyz(track.route[car.route_point].position)), 12)
            self.assertLess(min(math.dist(at, vertex) for vertex in vertices), 12)

    def test_a_rated_race_of_three_players_on_two_clients(self):
        self.serve("--sync", "strict", "--track", "desert", "--min-players", "3", "--fill-to", "4",
                   "--races", "1")
        sofa = self.start(b"Ann", b"Bo", flags=hl.UNPACED)
        rival = self.start(b"Cy", flags=hl.UNPACED)
        race = self.until(sofa.race)
        self.check_track(race, sofa.scene())
        self.assertEqual([race.entrants[seat].name for seat in race.seats[:2]], [b"Ann", b"Bo"])
        self.assertEqual(race.seats[2:], [-1, -1])
        self.assertEqual(sum(car.is_bot for car in listed(race, "entrants", "car_count")), 1)
        self.assertEqual(sofa.scene().time_s, -3)

        kinds, items, boxes = set(), set(), set()

        def watch():
            while event := sofa.next_event():
                self.assertEqual(event.kind, constants[f"EVENT_{event.name.decode().upper()}"])
                kinds.add(event.name)
                if event.kind == hl.EVENT_ITEM_TAKEN:
                    boxes.add(sofa.scene().item_boxes[event.subject])
            items.update(car.item for car in listed(sofa.scene(), "cars"))
            return sofa.next_outcome()

        outcome = self.until(watch, buttons=hl.AUTOPILOT)
        self.assertLessEqual({b"go", b"item_taken", b"landing", b"finish"}, kinds)
        self.assertEqual(boxes, {0})
        self.assertTrue(min(items) == -1 and 0 <= max(items) < race.power_count)
        self.assertTrue(sofa.scene().is_over)
        self.assertEqual(self.until(rival.next_outcome).hash, outcome.hash)

        report = json.loads(self.server.stdout.readline())
        self.assertEqual((f"{outcome.hash:016x}", outcome.ticks, outcome.inputs_missed),
                         (report["hash"], report["ticks"], 0))
        results = listed(outcome, "results")
        for result, row in zip(results, report["results"], strict=True):
            self.assertEqual((result.name.decode(), result.place, result.is_finished),
                             (row["name"], row["place"], 1))
            self.assertAlmostEqual(result.time_s, row["time_s"], 3)
            self.assertEqual(result.is_local, result.name in (b"Ann", b"Bo"))
        first = sofa.scene().cars[results[0].seat]
        self.assertEqual((first.place, first.laps_done), (1, 1))
        self.assertAlmostEqual(first.finish_time_s, results[0].time_s)
        ratings = [result.rating_after for result in results if result.is_rated]
        self.assertTrue(len(ratings) == 3 and ratings[0] > ratings[2])

    def test_a_strict_race_is_paced_and_keeps_a_press_between_ticks(self):
        self.serve("--sync", "strict", "--track", "skyway")
        ann = self.start(b"Ann")
        began = time.monotonic()
        self.until(lambda: ann.scene() and ann.scene().time_s > 0.5)
        self.assertGreater(time.monotonic() - began, 3.4)
        while ann.hold() != 0:
            pass
        self.assertEqual(ann.hold(buttons=hl.JUMP), 0)
        self.until(lambda: (event := ann.next_event()) and event.kind == hl.EVENT_JUMP)

    def test_a_rocket_flies_where_the_camera_looks(self):
        self.serve("--sync", "strict", "--track", "skyway")
        ann = self.start(b"Ann", flags=hl.UNPACED)
        self.until(lambda: ann.scene() and ann.scene().time_s > 0.9,
                   throttle=1, camera_yaw=-0.3 - 2 * math.tau)
        velocity = ann.own_car().velocity
        self.assertAlmostEqual(math.atan2(velocity.x, velocity.z), -0.3, delta=0.1)

    def test_in_deadline_mode_own_cars_run_ahead_and_rivals_move_between_snapshots(self):
        self.serve("--track", "meadow", "--fill-to", "2", "--snapshot-rate", "5")
        ann = self.start(b"Ann", flags=hl.EXACT_RIVALS)
        self.until(lambda: ann.scene() and ann.scene().time_s > 1, throttle=1)
        places = {}

        def watch():
            scene = ann.scene()
            places.setdefault(scene.tick, set()).update(
                (seat, xyz(scene.cars[seat].position)) for seat in (0, 1))
            return len(places) > 4 and scene

        scene = self.until(watch, throttle=1)
        self.assertGreater(180 + 60 * scene.time_s, scene.tick)
        for seat in 0, 1:
            self.assertGreater(
                max(sum(car == seat for car, _ in seen) for seen in places.values()), 3)

    def test_a_race_goes_on_after_the_server_restarts(self):
        self.serve("--track", "meadow")
        ann = self.start(b"Ann")
        self.until(lambda: ann.scene() and ann.scene().tick > 10)
        race_id = ann.race().id
        self.assertEqual(ann.scene().resumes_in_s, 0)
        self.server.terminate()
        self.until(lambda: ann.update() == hl.RECONNECTING)
        self.server.wait()
        self.serve("--track", "meadow", port=self.address.split(b":")[1])
        self.until(lambda: ann.scene() and ann.scene().resumes_in_s > 0)
        self.assertEqual((ann.race().id, ann.connection().reconnections), (race_id, 1))

    def test_a_new_client_with_the_same_keys_gets_the_seat_back(self):
        self.serve("--track", "meadow")
        ann = self.start(b"Ann")
        race_id = self.until(ann.race).id
        ann.close()
        self.clients.clear()
        race = self.until(self.connect(b"Ann").race)
        self.assertEqual((race.id, race.seats[0]), (race_id, 0))


if __name__ == "__main__":
    unittest.main()
