"""The two messages that are packed by the bit: Snapshot and Inputs."""

from dataclasses import dataclass, field
from typing import NamedTuple

# The order of each field of a car, by group.
RIVAL_GROUPS = [[2, 0, 2, 1, 0, 1, 0, 2, 0, 2, 1], [0] * 7, [0] * 12, [0] * 5, [0] * 17, [0, 2, 0]]
OWN_GROUPS = [[4, 2, 4, 3, 2, 3, 2, 4, 2, 4, 1], *RIVAL_GROUPS[1:], [1, 3, 1, 0], [0] * 14]
ZEROS = [[0] * len(orders) for orders in OWN_GROUPS]
BASELINES = 32


class Action(NamedTuple):
    steer: int = 0  # -127 left to 127 right
    throttle: int = 0  # -127 back to 127 ahead
    buttons: int = 0
    camera_yaw: int = 0


class Car(NamedTuple):
    tick: int = 0
    groups: list[list[int]] = ZEROS


def wrap(value: int, width: int) -> int:
    half = 1 << width - 1
    return (value + half) % (2 * half) - half


class Reader:
    def __init__(self, data: bytes) -> None:
        self._rest = int.from_bytes(data, "little")

    def bits(self, n: int) -> int:
        self._rest, value = divmod(self._rest, 1 << n)
        return value

    def count(self, k: int) -> int:
        zeros = (self._rest & -self._rest).bit_length() - 1
        self.bits(zeros + 1)
        return self.bits(k + zeros) + (1 << k + zeros) - (1 << k)

    def diff(self, k: int) -> int:
        u = self.count(k)
        return -(u + 1) // 2 if u % 2 else u // 2


class Writer:
    def __init__(self) -> None:
        self._value = self._length = 0

    def bits(self, n: int, value: int) -> None:
        self._value |= value << self._length
        self._length += n

    def count(self, k: int, value: int) -> None:
        width = (value + (1 << k)).bit_length() - 1
        self.bits(width - k + 1, 1 << width - k)
        self.bits(width, value + (1 << k) - (1 << width))

    def diff(self, k: int, value: int) -> None:
        self.count(k, 2 * value if value >= 0 else -2 * value - 1)

    def data(self) -> bytes:
        return self._value.to_bytes((self._length + 7) // 8, "little")


def read_car(stream: Reader, tick: int, old: Car, own: bool) -> Car:
    if not stream.bits(1):
        return old
    if not stream.bits(1):
        old = Car(tick)
    groups = list(old.groups)
    for index, orders in enumerate(OWN_GROUPS if own else RIVAL_GROUPS):
        if not stream.bits(1):
            continue
        before = old.groups[index]
        now = [wrap(value + stream.diff(order), 32) for value, order in zip(before, orders)]
        if index == 0:  # Positions are coded against where the velocities lead.
            for axis in range(3):
                travel = int((before[axis] + now[axis]) * min(tick - old.tick, 600) / 15)
                now[3 + axis] = wrap(now[3 + axis] + travel, 32)
        groups[index] = now
    return Car(tick, groups)


@dataclass
class RaceStreams:
    """Decodes one race's snapshots, and encodes the answers, for a client with one seat."""

    race: int
    car_count: int
    seat: int
    tick: int = -1
    history: dict[int, list[Car]] = field(default_factory=dict)

    def read_snapshot(self, body: bytes) -> list[Car] | None:
        """Returns every car, or None for a snapshot that is stale."""
        stream = Reader(body)
        race, tick, age = stream.bits(8), stream.count(12), stream.count(3)
        if race != self.race & 255 or tick <= self.tick:
            return None
        if stream.bits(1):  # How early the inputs were, which matters only in deadline mode.
            stream.count(1), stream.diff(3)
        for _ in range(stream.count(0)):  # Events: number, age, kind, car, subject and strength.
            stream.count(2), stream.count(3), stream.bits(6)
            stream.count(3), stream.count(3), stream.bits(5)
        for _ in range(stream.count(0)):  # Projectiles: id, and perhaps power and position.
            stream.count(2)
            for _ in range(4 * stream.bits(1)):
                stream.diff(3)
        baseline = self.history[tick - age] if age else [Car()] * self.car_count
        cars = [read_car(stream, tick, old, car == self.seat) for car, old in enumerate(baseline)]
        self.tick, self.history[tick] = tick, cars
        if len(self.history) > BASELINES:
            del self.history[min(self.history)]
        return cars

    def write_inputs(self, action: Action) -> bytes:
        """Acknowledges the last snapshot, and gives the input for its tick."""
        stream = Writer()
        stream.bits(8, self.race & 255)
        stream.count(12, self.tick)
        stream.diff(4, 0)
        stream.count(1, 1)  # seats
        stream.bits(6, self.seat)
        stream.count(3, 1)  # inputs
        stream.bits(1, 1)
        for value, order, width in zip(action, (2, 0, 0, 0), (8, 8, 16, 16)):
            stream.diff(order, wrap(value, width))
        return stream.data()
