"""Trains a driver with PPO, times it on a circuit that it has never seen, and races it online."""

import argparse
import time
from typing import Any

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO
from stable_baselines3.common.vec_env import VecEnv

import hookline

CONTROLS = ["steer", "throttle"]
RACE: dict[str, Any] = {"mode": "race", "vehicle": "scout", "without": ["items"], "laps": 2}
TRAINING_TRACKS = ["meadow", "harbour", "glacier", "touge", "neon"]


class Batch(VecEnv):
    """Stable-Baselines3 has its own form of a vector environment, from before Gymnasium's."""

    def __init__(self, envs: gymnasium.vector.VectorEnv[Any, Any, Any]) -> None:
        self.envs = envs
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> Any:
        return self.envs.reset(seed=self._seeds[0])[0]

    def step_async(self, actions: Any) -> None:
        self.actions = actions

    def step_wait(self) -> Any:
        observations, rewards, terminated, truncated, info = self.envs.step(self.actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for index in np.flatnonzero(terminated | truncated):
            infos[index] = {"terminal_observation": info["final_obs"][index],
                            "TimeLimit.truncated": truncated[index]}
        return observations, rewards, terminated | truncated, infos

    def close(self) -> None:
        self.envs.close()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.envs, attr_name)] * self.num_envs

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False] * self.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        raise NotImplementedError

    def env_method(self, method_name: str, *args: Any, **kwargs: Any) -> list[Any]:
        raise NotImplementedError


def race(env: gymnasium.Env[Any, Any], policy: Any) -> str:
    with env:
        observation, _ = env.reset(seed=1)
        terminated = truncated = False
        while not (terminated or truncated):
            observation, _, terminated, truncated, info = env.step(policy(observation))
    if not terminated:
        return f"stops after {info['distance']:.0f} m"
    return f"finishes in place {info['place']:.0f}, with a best lap of {info['best_lap_s']:.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=2_000_000)
    parser.add_argument("--test", default="desert", help="a stage or a file")
    parser.add_argument("--model", default="driver.zip")
    parser.add_argument("--join", metavar="HOST:PORT", help="race the saved model there instead")
    options = parser.parse_args()
    torch.set_num_threads(1)

    def drive(observation: Any) -> Any:
        return model.predict(observation, deterministic=True)[0]

    if options.join:
        model = PPO.load(options.model)
        print("Online, it", race(hookline.OnlineRaceEnv(options.join, vehicle=RACE["vehicle"],
                                                        controls=CONTROLS), drive))
        return

    def test_track(**more: Any) -> gymnasium.Env[Any, Any]:
        return gymnasium.make("Hookline/Race-v0", track=options.test, **RACE, **more)

    for level in ("easy", "normal", "hard"):
        bot = test_track(controls=["autopilot"], difficulty=level)
        print(f"On {options.test}, the {level} bot", race(bot, lambda _: np.ones(1, np.float32)))

    envs = gymnasium.make_vec("Hookline/Race-v0", 128, track=TRAINING_TRACKS, controls=CONTROLS,
                              reward={"progress": 0.01, "crash": -1, "respawn": -1},
                              autoreset_mode="SameStep", **RACE)
    model = PPO("MlpPolicy", Batch(envs), n_steps=64, batch_size=1024, n_epochs=5, gamma=0.98,
                learning_rate=1e-3, policy_kwargs={"log_std_init": -0.5}, seed=1)
    began = time.monotonic()
    while model.num_timesteps < options.steps:
        model.learn(min(options.steps, 200_000), reset_num_timesteps=False)
        print(f"After {model.num_timesteps:,} steps and {time.monotonic() - began:.0f} s, it",
              race(test_track(controls=CONTROLS), drive), flush=True)
    model.save(options.model)


if __name__ == "__main__":
    main()
