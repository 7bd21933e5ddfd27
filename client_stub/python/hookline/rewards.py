"""Rewards, from the terms that the simulation measures."""

import math
import numbers
from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hookline._native import DESCRIPTION
from hookline.options import refuse_unknown

Info = dict[str, NDArray[Any]]
Reward = Mapping[str, float] | Callable[[NDArray[np.float32], Info], ArrayLike]

DEFAULT_REWARD: Mapping[str, float] = MappingProxyType(
    {"progress": 0.01, "places": 0.1, "finish": 1.0, "crash": -0.1, "respawn": -1.0})


def reward_function(reward: Reward) -> Callable[[NDArray[np.float32], Info], NDArray[np.float64]]:
    if callable(reward):
        def checked(observations: NDArray[np.float32], info: Info) -> NDArray[np.float64]:
            rewards = np.array(reward(observations, info), dtype=np.float64)
            if rewards.shape != (len(observations),):
                raise ValueError(f"reward must return the shape ({len(observations)},), "
                                 f"not {rewards.shape}")
            return rewards
        return checked

    if not isinstance(reward, Mapping):
        raise TypeError(f"reward must be a function, or map terms to weights, not {reward!r}")
    refuse_unknown("term of a reward", reward, DESCRIPTION["terms"])
    for term, weight in reward.items():
        if not isinstance(weight, numbers.Real) or not math.isfinite(weight):
            raise ValueError(f"the weight of {term} must be a finite number, not {weight!r}")
    weights = dict(reward)

    def weighted(observations: NDArray[np.float32], info: Info) -> NDArray[np.float64]:
        rewards = np.zeros(len(observations))
        for term, weight in weights.items():
            rewards += weight * info[term]
        return rewards
    return weighted
