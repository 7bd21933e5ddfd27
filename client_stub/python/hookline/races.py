"""A batch of races, which needs only NumPy."""

import os
import secrets
from collections.abc import Mapping, Sequence
from itertools import accumulate
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hookline import _native, options
from hookline.rewards import DEFAULT_REWARD, Info, Reward, reward_function

_SIZES = [rows * columns for _, rows, columns in _native.DESCRIPTION["parts"]]
_ROWS: list[str] = _native.DESCRIPTION["facts"] + _native.DESCRIPTION["terms"]
_GO_ON, _NEXT, _FROM_SEED = range(3)

OBSERVATION_SIZE: int = sum(_SIZES)
#: Where each part of an observation is.
OBSERVATION: Mapping[str, slice] = MappingProxyType({
    part[0]: slice(end - size, end)
    for part, size, end in zip(_native.DESCRIPTION["parts"], _SIZES, accumulate(_SIZES))})

Observations = NDArray[np.float32]
Flags = NDArray[np.bool_]
Step = tuple[Observations, NDArray[np.float64], Flags, Flags, Info]


def checked_actions(actions: ArrayLike, shape: tuple[int, ...],
                    controls: Sequence[str]) -> NDArray[np.float32]:
    given = np.asarray(actions)
    if given.dtype.kind not in "biuf":
        raise TypeError(f"actions must be numbers, not {given.dtype}")
    if given.shape != shape:
        raise ValueError(f"actions must have the shape {shape}, not {given.shape}; "
                         f"the controls are: {', '.join(controls)}")
    if not np.isfinite(given).all():
        where = tuple(int(index) for index in np.argwhere(~np.isfinite(given))[0])
        name = "NaN" if np.isnan(given[where]) else "infinite"
        raise ValueError(f"the action for {controls[where[-1]]} at {list(where)} is {name}")
    return np.ascontiguousarray(given, dtype=np.float32)


class Output:
    """New arrays for the simulation to fill."""

    def __init__(self, agents: int) -> None:
        self.observations = np.empty((agents, OBSERVATION_SIZE), np.float32)
        self.feedback = np.empty((len(_ROWS), agents), np.float32)
        self.pointers = (self.observations.ctypes.data, self.feedback.ctypes.data)

    def info(self) -> Info:
        return dict(zip(_ROWS[2:], self.feedback[2:]))

    def step(self, reward: Any) -> Step:
        info = self.info()
        return (self.observations, reward(self.observations, info),
                self.feedback[0] != 0, self.feedback[1] != 0, info)


class Races:
    """Steps many races at once. Each array has a row for each agent, race by race."""

    def __init__(self, races: int = 1, *, threads: int = 0, max_episode_steps: int | None = None,
                 reward: Reward = DEFAULT_REWARD, record: options.PathLike | None = None,
                 **given: Any) -> None:
        checked = options.checked(given)
        self.races = options.whole("races", races, 1, 1_000_000)
        self.agents: int = checked["agents"]
        self.size = self.races * self.agents
        self.controls: tuple[str, ...] = tuple(checked["controls"])
        self._reward = reward_function(reward)
        most_steps = 0 if max_episode_steps is None else options.whole(
            "max_episode_steps", max_episode_steps, 1, 2**31)
        task = options.task_for(checked)
        self._batch = _native.Handle(
            "batch", task.pointer, self.races, options.whole("threads", threads, 0, 1024),
            most_steps, b"" if record is None else _native.path_bytes(os.path.abspath(record)))

    def reset(self, seed: int | Sequence[int | None] | None = None,
              only: ArrayLike | None = None) -> tuple[Observations, Info]:
        """Begins new episodes, in all races or those of a mask. Race i takes `seed + i`."""
        starts = np.full(self.races, _NEXT, np.uint8)
        seeds = np.frombuffer(secrets.token_bytes(8 * self.races), np.uint64).copy()
        if isinstance(seed, Sequence):
            if len(seed) != self.races:
                raise ValueError(f"seed must have {self.races} entries, not {len(seed)}")
            for race, own in enumerate(seed):
                if own is not None:
                    starts[race], seeds[race] = _FROM_SEED, options.whole("seed", own, 0, 2**64 - 1)
        elif seed is not None:
            starts[:] = _FROM_SEED
            seeds = np.arange(self.races, dtype=np.uint64)
            seeds += np.uint64(options.whole("seed", seed, 0, 2**64 - 1))
        if only is not None:
            mask = np.asarray(only)
            if mask.shape != (self.races,) or mask.dtype != np.bool_:
                raise ValueError(f"the mask must be {self.races} booleans")
            starts[~mask] = _GO_ON
        output = Output(self.size)
        self._batch.call("reset", starts.ctypes.data, seeds.ctypes.data, *output.pointers)
        return output.observations, output.info()

    def step(self, actions: ArrayLike) -> Step:
        """A race that ended in the last step begins anew instead, and ignores its actions."""
        checked = checked_actions(actions, (self.size, len(self.controls)), self.controls)
        output = Output(self.size)
        self._batch.call("step", checked.ctypes.data, *output.pointers)
        return output.step(self._reward)

    def save_state(self) -> list[bytes]:
        return [self._batch.call("save", race)[0] for race in range(self.races)]

    def restore_state(self, states: Sequence[bytes]) -> tuple[Observations, Flags, Info]:
        """Takes one for each race. It also gives for whom the episode is over."""
        if not isinstance(states, Sequence) or not all(isinstance(each, bytes) for each in states):
            raise TypeError("a state must be the bytes that save_state() gave")
        if len(states) != self.races:
            raise ValueError(f"there must be {self.races} states, not {len(states)}")
        sizes = np.array([len(state) for state in states], np.uint64)
        output = Output(self.size)
        self._batch.call("restore", b"".join(states), sizes.ctypes.data, self.races,
                         *output.pointers)
        return output.observations, np.any(output.feedback[:2] != 0, axis=0), output.info()

    def save_recording(self, path: options.PathLike, race: int = 0) -> None:
        """Writes a race's episode so far, or the one that has just ended."""
        self._batch.call("record", options.whole("race", race, 0, self.races - 1),
                         _native.path_bytes(path))

    def close(self) -> None:
        self._batch.close()
