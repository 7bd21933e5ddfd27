"""What a race is to be, checked before the simulation sees it."""

import json
import numbers
import os
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Any, TypedDict

import numpy as np

from hookline import _native

PathLike = str | os.PathLike[str]

DEFAULT_CONTROLS = ("steer", "throttle", "drift", "item", "ability", "grapple", "jump", "sprint",
                    "attack")


class Options(TypedDict, total=False):
    track: PathLike | Sequence[PathLike]
    mode: str
    laps: int
    scale: float
    agents: int
    bots: int
    vehicle: str
    ability: str
    difficulty: str
    without: Sequence[str]
    content: PathLike | Sequence[PathLike]
    tuning: Mapping[str, Any]
    controls: Sequence[str]
    ticks_per_action: int


_DEFAULTS: Options = {
    "track": "meadow", "mode": "", "laps": 0, "scale": 1, "agents": 1, "bots": 0, "vehicle": "",
    "ability": "", "difficulty": "normal", "without": (), "content": (), "tuning": {},
    "controls": DEFAULT_CONTROLS, "ticks_per_action": 6}


def whole(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} must be a whole number, not {value!r}")
    if not low <= int(value) <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {value}")
    return int(value)


def word(name: str, value: object) -> str:
    if not isinstance(value, (str, os.PathLike)):
        raise TypeError(f"{name} must be text, not {value!r}")
    if not os.fsdecode(value).isprintable():
        raise ValueError(f"{name} has a character that cannot be printed: {value!r}")
    return os.fsdecode(value)


def words(name: str, value: object) -> list[str]:
    return [word(name, each) for each in (value if isinstance(value, (list, tuple)) else [value])]


def refuse_unknown(what: str, given: Mapping[str, object], known: Sequence[str]) -> None:
    for name in given:
        if name not in known:
            choices = get_close_matches(str(name), known, 1) or known
            raise ValueError(f"there is no {what} named {name!r}; try: {', '.join(choices)}")


def acting(controls: object, ticks_per_action: object) -> dict[str, Any]:
    return {"controls": words("controls", controls),
            "ticks_per_action": whole("ticks_per_action", ticks_per_action, 1, 60)}


def _tuning_lines(tuning: object) -> list[str]:
    if not isinstance(tuning, Mapping):
        raise TypeError(f"tuning must map keys such as 'race.countdown' to values, not {tuning!r}")
    lines = []
    # Nothing moves during a countdown, so there is none unless it is asked for.
    for key, value in {"race.countdown": 0, **tuning}.items():
        plain = np.asarray(value)
        if plain.dtype.kind not in "biufU":
            raise TypeError(f"the tuning of {key} must be numbers or text, not {value!r}")
        lines.append(f"{word('a key of tuning', key)} = {json.dumps(plain.tolist())}")
    return lines


def checked(given: Mapping[str, object]) -> dict[str, Any]:
    refuse_unknown("option", given, list(_DEFAULTS))
    options: dict[str, Any] = {
        **_DEFAULTS, **{name: value for name, value in given.items() if value is not None}}
    if not isinstance(options["scale"], numbers.Real) or not 1e-4 <= float(options["scale"]) <= 1e4:
        raise ValueError(f"scale must be a number from 0.0001 to 10000, not {options['scale']!r}")
    agents = whole("agents", options["agents"], 1, 64)
    return {
        **{key: word(key, options[key]) for key in ("mode", "vehicle", "ability", "difficulty")},
        **{name: words(name, options[name]) for name in ("track", "without", "content")},
        **acting(options["controls"], options["ticks_per_action"]),
        "laps": whole("laps", options["laps"], 0, 100), "scale": float(options["scale"]),
        "agents": agents, "bots": whole("bots", options["bots"], 0, 64 - agents),
        "tuning": _tuning_lines(options["tuning"]),
        "built_in": str(Path(__file__).with_name("content"))}


@lru_cache(maxsize=4)
def _task(options: bytes, _files: object) -> _native.Handle:
    return _native.Handle("task", options)


def task_for(options: dict[str, Any]) -> _native.Handle:
    """Environments with the same options share their tracks, until one of their files changes."""
    files = [Path(track) for track in options["track"]]
    files += [file for folder in options["content"] for file in Path(folder).rglob("*")]
    stamps = tuple((file.absolute(), file.stat().st_mtime_ns, file.stat().st_size)
                   for file in files if os.path.isfile(file))
    return _task(_native.encoded(options), stamps)
