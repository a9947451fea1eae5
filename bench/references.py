"""The reference solutions beside scikit-learn, on one thread and to equal accuracy."""

import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

from bench.races import races
from bench.races.race import Race


def references(folder: Path) -> None:
    for n in (2000, 20_000):
        ratios = {}
        for name, race in races(n).items():
            ours, theirs = _best_time(race.ours), _best_time(partial(race.theirs, _tolerance(race)))
            ratios[name] = ours / theirs
            times = f"{ours * 1000:8.1f} ms against {theirs * 1000:8.1f}"
            print(
                f"  {n:6} {name:34} {times} {ours / theirs:6.2f}x {_megabytes(race.ours):7.1f} MB",
                flush=True,
            )
        worst = max(ratios, key=ratios.__getitem__)
        print(
            f"  {n} rows: geometric mean {geometric_mean(ratios.values()):.2f}x, worst "
            f"{worst} {ratios[worst]:.1f}x"
        )


def _tolerance(race: Race) -> float:
    """The loosest at which scikit-learn is as accurate as the exercise demands of ours."""
    if not race.objective:
        return 0
    ours = race.ours()
    minimum = min(
        race.objective(ours), race.objective(race.theirs(1e-4 if race.accuracy > 1e-6 else 1e-8))
    )
    bound = minimum + race.accuracy * race.objective(0 * ours)
    if race.objective(ours) > bound:
        raise RuntimeError("the reference misses its own accuracy")
    return next(
        10.0**-power for power in range(9) if race.objective(race.theirs(10.0**-power)) <= bound
    )


def _best_time(work: Callable[[], Any]) -> float:
    times = []
    for _ in range(3):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def _megabytes(work: Callable[[], Any]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
