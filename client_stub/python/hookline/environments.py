"""Gymnasium's forms of a race: one, a batch, and one on a server."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.spaces import Box
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from hookline import _native
from hookline.options import DEFAULT_CONTROLS, PathLike, acting, refuse_unknown, whole, word
from hookline.races import OBSERVATION_SIZE, Observations, Output, Races, Step, checked_actions
from hookline.rewards import DEFAULT_REWARD, Info, Reward, reward_function

SingleStep = tuple[Observations, float, bool, bool, dict[str, Any]]


def _spaces(controls: Sequence[str]) -> tuple[Box, Box]:
    limit = _native.DESCRIPTION["limit"]
    return (Box(-limit, limit, (OBSERVATION_SIZE,), np.float32),
            Box(-1, 1, (len(controls),), np.float32))


def _refuse_rendering(render_mode: str | None) -> None:
    if render_mode is not None:
        # Stable-Baselines3 asks for one first, and tries without after a TypeError.
        raise TypeError(f"there is no render_mode {render_mode!r}; "
                        "save a recording, and watch it with hookline-play")


def _of_first(info: Info) -> dict[str, Any]:
    return {name: values.item(0) for name, values in info.items()}


class _OneAgent(gymnasium.Env[Observations, NDArray[np.float32]]):
    metadata: dict[str, Any] = {"render_modes": []}

    def __init__(self, controls: Sequence[str]) -> None:
        self.controls = tuple(controls)
        self.observation_space, self.action_space = _spaces(controls)
        self._is_running = False

    def _checked(self, action: ArrayLike) -> NDArray[np.float32]:
        if not self._is_running:
            raise ResetNeeded("there is no episode under way; call reset()")
        return checked_actions(action, (len(self.controls),), self.controls)

    def _unbatched(self, step: Step) -> SingleStep:
        observations, rewards, terminated, truncated, info = step
        self._is_running = not (terminated[0] or truncated[0])
        return (observations[0], rewards.item(0), terminated.item(0), truncated.item(0),
                _of_first(info))


class RaceEnv(_OneAgent):
    """Hookline/Race-v0. It takes the Options, and the other arguments of Races."""

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        _refuse_rendering(render_mode)
        self._races = Races(1, **options)
        if self._races.agents != 1:
            raise ValueError("agents must be 1 here; gymnasium.make_vec() takes more")
        super().__init__(self._races.controls)

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observations, dict[str, Any]]:
        refuse_unknown("option of reset()", options or {}, [])
        observations, info = self._races.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        self._is_running = True
        return observations[0], _of_first(info)

    def step(self, action: ArrayLike) -> SingleStep:
        actions = self._checked(action)[np.newaxis]
        self._is_running = False  # if the mode's script fails
        return self._unbatched(self._races.step(actions))

    def save_state(self) -> bytes:
        return self._races.save_state()[0]

    def restore_state(self, state: bytes) -> tuple[Observations, dict[str, Any]]:
        observations, is_over, info = self._races.restore_state([state])
        self._is_running = not is_over[0]
        return observations[0], _of_first(info)

    def save_recording(self, path: PathLike) -> None:
        self._races.save_recording(path)

    def close(self) -> None:
        self._races.close()


class RaceVectorEnv(VectorEnv[Observations, NDArray[np.float32], NDArray[Any]]):
    """Its `num_envs` count agents, and each `agents` of them in a row share a race."""

    metadata: dict[str, Any] = {"render_modes": [], "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, render_mode: str | None = None,
                 autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
                 **options: Any) -> None:
        _refuse_rendering(render_mode)
        self._mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self._mode}
        self.num_envs = whole("num_envs", num_envs, 1, 1_000_000)
        agents = whole("agents", options.get("agents", 1), 1, 64)
        if self.num_envs % agents != 0:
            raise ValueError(f"num_envs must be a multiple of agents, which is {agents}")
        self._races = Races(self.num_envs // agents, **options)
        self.controls = self._races.controls
        self.single_observation_space, self.single_action_space = _spaces(self.controls)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._everyone = np.ones(self.num_envs, np.bool_)
        self._everyone.flags.writeable = False
        self._is_over = self._everyone

    def _masked(self, info: Info) -> dict[str, Any]:
        return {**info, **{f"_{name}": self._everyone for name in info}}

    def reset(self, *, seed: int | Sequence[int | None] | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observations, dict[str, Any]]:
        refuse_unknown("option of reset()", options or {}, ["reset_mask"])
        mask = np.asarray((options or {}).get("reset_mask", self._everyone))
        if mask.shape != (self.num_envs,) or mask.dtype != np.bool_:
            raise ValueError(f"reset_mask must be {self.num_envs} booleans")
        agents = self._races.agents
        if not np.array_equal(mask, mask[::agents].repeat(agents)):
            raise ValueError("reset_mask must be the same for all agents of one race")
        if isinstance(seed, Sequence) and len(seed) == self.num_envs:
            seed = seed[::agents]
        observations, info = self._races.reset(seed, mask[::agents])
        super().reset(seed=seed if isinstance(seed, int) else None)
        self._is_over = self._is_over & ~mask
        return observations, self._masked(info)

    def step(self, actions: ArrayLike) -> Step:
        if self._mode == AutoresetMode.DISABLED and self._is_over.any():
            raise ResetNeeded("an episode is over; call reset() with a reset_mask")
        observations, rewards, terminated, truncated, info = self._races.step(actions)
        self._is_over = terminated | truncated
        if self._mode != AutoresetMode.SAME_STEP or not self._is_over.any():
            return observations, rewards, terminated, truncated, self._masked(info)

        ended = self._is_over
        final = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(ended):
            final[index] = observations[index]
        observations, fresh = self.reset(options={"reset_mask": ended})
        merged = self._masked({name: np.where(ended, fresh[name], info[name]) for name in info})
        merged.update(final_obs=final, _final_obs=ended, _final_info=ended,
                      final_info={**info, **{f"_{name}": ended for name in info}})
        return observations, rewards, terminated, truncated, merged

    def save_state(self) -> list[bytes]:
        return self._races.save_state()

    def restore_state(self, states: Sequence[bytes]) -> tuple[Observations, dict[str, Any]]:
        observations, self._is_over, info = self._races.restore_state(states)
        return observations, self._masked(info)

    def save_recording(self, path: PathLike, race: int = 0) -> None:
        self._races.save_recording(path, race)

    def close_extras(self, **kwargs: Any) -> None:
        if hasattr(self, "_races"):  # it is also called on one whose options were refused
            self._races.close()


class OnlineRaceEnv(_OneAgent):
    """A seat on a real server. reset() waits for its next race, and leaves one that is running."""

    def __init__(self, address: str = "localhost", *, name: str = "Agent", room: str = "",
                 password: str = "", vehicle: str = "", ability: str = "", keys: PathLike = "",
                 controls: Sequence[str] = DEFAULT_CONTROLS, ticks_per_action: int = 6,
                 reward: Reward = DEFAULT_REWARD) -> None:
        given = {"address": address, "name": name, "room": room, "password": password,
                 "vehicle": vehicle, "ability": ability, "keys": keys}
        options = {key: word(key, value) for key, value in given.items()}
        how = acting(controls, ticks_per_action)
        super().__init__(how["controls"])
        self._reward = reward_function(reward)
        self._agent = _native.Handle("online", _native.encoded({**options, **how}))

    def _next(self, action: NDArray[np.float32] | None) -> SingleStep:
        self._agent.call("act_online", None if action is None else action.ctypes.data)
        output = Output(1)
        # In short turns, so that Ctrl+C is heard.
        while not self._agent.call("poll_online", *output.pointers):
            pass
        return self._unbatched(output.step(self._reward))

    def reset(self, *, seed: int | None = None,
              options: dict[str, Any] | None = None) -> tuple[Observations, dict[str, Any]]:
        refuse_unknown("option of reset()", options or {}, [])
        super().reset(seed=seed)
        observation, *_, info = self._next(None)
        return observation, info

    def step(self, action: ArrayLike) -> SingleStep:
        return self._next(self._checked(action))

    def close(self) -> None:
        self._agent.close()
