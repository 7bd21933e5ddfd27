"""Drives on a strict server, a tick at a time, and prints each race's result as JSON."""

import argparse
import json
import sys
from contextlib import closing
from dataclasses import asdict
from math import atan2

from nacl.signing import SigningKey

from environment import Environment, Observation
from link import Link, LinkError
from streams import Action


def policy(seen: Observation) -> Action:
    """Aims at the road a little way ahead, and slows for bends. Put your model here."""
    aim = atan2(*seen.road[min(1 + int(seen.speed / 8), len(seen.road) - 1)])
    bend = abs(atan2(*seen.road[-1]))
    steer = max(-1.0, min(1.0, 2.5 * aim))
    return Action(steer=round(127 * steer), throttle=round(127 * max(0.5, 1 - 0.3 * bend)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--host", default="localhost")
    parser.add_argument("--port", type=int, default=27600)
    parser.add_argument("--vehicle", default="")
    parser.add_argument("--races", type=int, default=1)
    options = parser.parse_args()

    with closing(Link(options.host, options.port, "Agent", SigningKey.generate())) as link:
        environment = Environment(link, options.vehicle)
        for _ in range(options.races):
            seen = environment.reset()
            while isinstance(seen, Observation):
                seen = environment.step(policy(seen))
            print(json.dumps(asdict(seen)), flush=True)


if __name__ == "__main__":
    try:
        main()
    except (LinkError, OSError, ValueError) as error:
        sys.exit(f"error: {error}")
