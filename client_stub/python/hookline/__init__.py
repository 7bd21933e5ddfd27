"""Hookline's simulation in this process, for training drivers. docs/python.md is the manual."""

from importlib.util import find_spec

# The protocol's tables in hookline.fb need neither of these.
if find_spec("numpy"):
    from hookline.options import DEFAULT_CONTROLS, Options
    from hookline.races import OBSERVATION, OBSERVATION_SIZE, Races
    from hookline.recordings import Demonstration, read_recording
    from hookline.rewards import DEFAULT_REWARD

    __all__ = ["DEFAULT_CONTROLS", "DEFAULT_REWARD", "OBSERVATION", "OBSERVATION_SIZE",
               "Demonstration", "Options", "Races", "read_recording"]

if find_spec("gymnasium"):
    from gymnasium import register

    from hookline.environments import OnlineRaceEnv, RaceEnv, RaceVectorEnv

    __all__ += ["OnlineRaceEnv", "RaceEnv", "RaceVectorEnv"]

    register("Hookline/Race-v0", entry_point="hookline.environments:RaceEnv",
             vector_entry_point="hookline.environments:RaceVectorEnv")
