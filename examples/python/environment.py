"""Races on a strict server, in the shape that training code expects: reset, then step."""

from dataclasses import dataclass
from math import atan2, cos, hypot, sin
from typing import Any

import zstandard
from hookline.fb.Vec3 import Vec3

from link import Link, bytes_of, read
from streams import Action, Car, RaceStreams

POINTS_AHEAD = 12


@dataclass
class Observation:
    tick: int
    speed: float  # m/s
    place: int
    checkpoints: int
    # The centre line's next points, about 4 m apart, in metres to the right and ahead of the car.
    road: list[tuple[float, float]]


@dataclass
class Result:
    place: int
    finished: bool
    time_s: float
    respawns: int
    inputs_missed: int


class Road:
    """The route and its shortcuts, numbered as a car's `node` is."""

    def __init__(self, track: Any) -> None:
        points = [track.Route(i) for i in range(track.RouteLength())]
        self._next = [*range(1, len(points)), 0 if track.Closed() else len(points) - 1]
        for shortcut in map(track.Shortcuts, range(track.ShortcutsLength())):
            points += map(shortcut.Points, range(1, shortcut.PointsLength() - 1))
            self._next += [*range(len(self._next) + 1, len(points)), shortcut.Rejoins()]
        positions = [point.Position(Vec3()) for point in points]
        self._places = [(position.X(), position.Z()) for position in positions]

    def ahead_of(self, node: int) -> list[tuple[float, float]]:
        places = []
        for _ in range(POINTS_AHEAD):
            node = self._next[node]
            places.append(self._places[node])
        return places


class Environment:
    def __init__(self, link: Link, vehicle: str) -> None:
        self._link = link
        self._roads: dict[int, Road] = {}
        link.send("JoinRoom")
        link.send("Choose", vehicle=vehicle)

    def reset(self) -> Observation | Result:
        """Waits for the next race, and returns its first tick."""
        self._link.send("Ready", ready=True)
        while (start := self._link.expect("RaceStart")).Seats(0) == 255:
            pass  # That race began without us.
        if not start.Strict():
            raise ValueError("the server must run with --sync strict")
        if start.CourseId() not in self._roads:
            self._roads[start.CourseId()] = Road(self._fetch_course(start).Track())
        self._road = self._roads[start.CourseId()]
        self._streams = RaceStreams(start.Race(), start.CarCount(), start.Seats(0))
        self._link.send("Loaded", race=start.Race())
        return self._next()

    def step(self, action: Action) -> Observation | Result:
        """Advances the race by one tick."""
        self._link.send_body("Inputs", self._streams.write_inputs(action))
        return self._next()

    def _fetch_course(self, start: Any) -> Any:
        frame = b""
        while len(frame) < start.CourseSize():
            self._link.send("FetchCourse", id=start.CourseId(), offset=len(frame))
            frame += bytes_of(self._link.expect("CoursePart"), "Bytes")
        return read("Course", zstandard.decompress(frame))

    def _next(self) -> Observation | Result:
        while True:
            kind, body = self._link.receive()
            if kind == "RaceEnd":
                return self._result(read(kind, body))
            if kind == "Snapshot" and (cars := self._streams.read_snapshot(body)):
                return self._observe(cars[self._streams.seat])

    def _observe(self, car: Car) -> Observation:
        # One's own car has 8 times the listed scale. The quaternion's scale cancels out.
        vx, _, vz, px, _, pz, x, y, z, w, node = car.groups[0]
        yaw = atan2(2 * (x * z + w * y), w * w + z * z - x * x - y * y)
        offsets = [(east - px / 512, south - pz / 512) for east, south in self._road.ahead_of(node)]
        s, c = sin(yaw), cos(yaw)
        road = [(dz * s - dx * c, dx * s + dz * c) for dx, dz in offsets]
        place, checkpoints = car.groups[3][:2]
        return Observation(self._streams.tick, hypot(vx, vz) / 64, place, checkpoints, road)

    def _result(self, end: Any) -> Result:
        results = map(end.Outcome().Results, range(end.Outcome().ResultsLength()))
        return next(Result(place, r.Finished(), r.TimeS(), r.Respawns(), end.InputsMissed())
                    for place, r in enumerate(results, 1) if r.Seat() == self._streams.seat)
