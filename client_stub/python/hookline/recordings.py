"""Recorded races as arrays, to learn from."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hookline import _native, options
from hookline.races import OBSERVATION_SIZE


@dataclass(frozen=True)
class Demonstration:
    """What one seat saw from "go" to its finish, and what it did after each of those."""

    seat: int
    name: str
    vehicle: str
    is_bot: bool
    observations: NDArray[np.float32]
    actions: NDArray[np.float32]


def read_recording(path: options.PathLike, seats: Sequence[int] | None = None, *,
                   controls: Sequence[str] = options.DEFAULT_CONTROLS,
                   ticks_per_action: int = 6) -> list[Demonstration]:
    wanted = options.acting(controls, ticks_per_action)
    wanted["seats"] = None if seats is None else [options.whole("a seat", s, 0, 63) for s in seats]
    replies = _native.Caller()("read_recording", _native.path_bytes(path), _native.encoded(wanted))

    def table(numbers: bytes, columns: int) -> NDArray[np.float32]:
        return np.frombuffer(numbers, np.float32).reshape(-1, columns).copy()

    return [Demonstration(**json.loads(who), observations=table(seen, OBSERVATION_SIZE),
                          actions=table(done, len(wanted["controls"])))
            for who, seen, done in zip(replies[::3], replies[1::3], replies[2::3])]
