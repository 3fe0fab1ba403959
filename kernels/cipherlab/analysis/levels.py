"""A series' history as levels with steps between them, and the noise about those levels.

Speeds are handled as logarithms, so differences are ratios.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from math import log, log1p, sqrt
from statistics import fmean, median

import numpy as np

DEFAULT_MIN_EFFECT = 0.02
"""The smallest change worth a verdict, unless a series sets its own."""
LEVEL_RUNS = 3
"""Runs in a row that make a new speed a level. Fewer are strays."""
BASELINE_RUNS = 20
NOISE_RUNS = 40
RECURRING_EXCURSIONS = 3
"""One or two excursions may be bad commits, since reverted. This many are the machine's noise."""

_IQR_SIGMAS = 1.349
_MEDIAN_ERROR = 1.253
"""A median's standard error over a mean's, for normal samples."""
_MEDIAN_GAP_SIGMAS = 0.954
"""The median distance between two normal draws."""


@dataclass(frozen=True)
class Run:
    """One run's measurement of one series."""

    gbps: float
    spread: float = 0
    """The samples' interquartile range over their median."""
    samples: int = 1
    accepted: bool = False
    """Someone accepted this speed, so a level starts here."""

    @property
    def scatter(self) -> float:
        """The standard deviation of a sample."""
        return self.spread / _IQR_SIGMAS

    @property
    def error(self) -> float:
        """The standard error of the run's median."""
        return _MEDIAN_ERROR * self.scatter / sqrt(self.samples)


@dataclass
class Level:
    """Places in a history."""

    members: list[int]
    excursions: list[list[int]] = field(default_factory=list)
    """Stretches that left the level, too briefly to be levels themselves."""


@dataclass(frozen=True)
class Noise:
    """Squared distances of runs from their levels, and the degrees of freedom among them."""

    squares: float = 0
    freedom: int = 0


class History:
    """A series' runs, oldest first."""

    def __init__(self, runs: Sequence[Run], min_effect: float = DEFAULT_MIN_EFFECT) -> None:
        self.runs = runs
        self._effect = log1p(min_effect)
        self._logs = [log(run.gbps) for run in runs]
        self.levels: list[Level] = []
        starts = [n for n, run in enumerate(runs) if run.accepted or n == 0]
        for start, stop in pairwise([*starts, len(runs)]):
            self.levels += self._levels_between(start, stop)

    def centre(self, places: Sequence[int]) -> float:
        return fmean(self._logs[n] for n in places)

    def baseline(self, *, hold: bool = False) -> list[Run]:
        """The latest level's runs. With `hold`, a drop that nobody accepted is passed over."""
        if not self.levels:
            return []
        first = max((n for n, run in enumerate(self.runs) if run.accepted), default=0)
        recent = [lv.members[-BASELINE_RUNS:] for lv in self.levels if lv.members[0] >= first]
        if hold:
            floor = max(map(self.centre, recent)) - self._effect / 2
            recent = [places for places in recent if self.centre(places) >= floor]
        return [self.runs[n] for n in recent[-1]]

    def noise(self) -> Noise:
        """Taken about each level separately, so that a step is not mistaken for noise."""
        first = len(self.runs) - NOISE_RUNS
        excursions = sum(e[0] >= first for level in self.levels for e in level.excursions)
        squares, freedom = 0.0, 0
        for level in self.levels:
            strays = [n for excursion in level.excursions for n in excursion]
            counted = level.members + (strays if excursions >= RECURRING_EXCURSIONS else [])
            if places := [n for n in counted if n >= first]:
                centre = self.centre(level.members[-NOISE_RUNS:])
                squares += sum((self._logs[n] - centre) ** 2 for n in places)
                freedom += len(places) - 1
        return Noise(squares, freedom)

    def steps(self) -> dict[int, float]:
        """The runs at which the speed moved by the minimum effect or more, with the change."""
        pairs = [(old.members, new.members) for old, new in pairwise(self.levels)]
        pairs += [(lv.members, excursion) for lv in self.levels for excursion in lv.excursions]
        moves = {new[0]: self.centre(new) - self.centre(old) for old, new in pairs}
        return {n: float(np.expm1(d)) for n, d in sorted(moves.items()) if abs(d) >= self._effect}

    def _levels_between(self, start: int, stop: int) -> list[Level]:
        cuts = _partition(self._logs[start:stop], self._penalty())
        stretches = [list(range(start + a, start + b)) for a, b in pairwise(cuts)]
        levels: list[Level] = []
        early: list[list[int]] = []
        for stretch in stretches:
            if len(stretch) < LEVEL_RUNS and not self.runs[stretch[0]].accepted:
                (levels[-1].excursions if levels else early).append(stretch)
            elif not levels:
                levels.append(Level(stretch, early))
            elif abs(self.centre(stretch) - self.centre(levels[-1].members)) < self._effect / 2:
                levels[-1].members += stretch
            else:
                levels.append(Level(stretch))
        return levels or [Level(list(range(start, stop)))]

    def _penalty(self) -> float:
        """What a cut must save in squared error. Steps barely move a median of successive gaps."""
        gaps = [abs(b - a) for a, b in pairwise(self._logs)] or [0]
        within = median(run.error for run in self.runs)
        sigma = max(median(gaps) / _MEDIAN_GAP_SIGMAS, within, self._effect / 8)
        # 16 is a lone run at the end 4 sigmas out. A short history knows its sigma less well.
        return sigma**2 * (16 + 150 / len(self.runs))


def _partition(values: Sequence[float], penalty: float) -> list[int]:
    """The cuts, with both ends, that minimise squared error plus a penalty for each."""
    centred = np.array(values) - values[0]
    sums = np.concatenate(([0], np.cumsum(centred)))
    lengths = np.arange(len(values), 0, -1)
    cost = np.zeros(len(values) + 1)
    previous = [0]
    for stop in range(1, len(values) + 1):
        # The sum of squares is the same for every partition, so it is left out.
        costs = cost[:stop] - (sums[stop] - sums[:stop]) ** 2 / lengths[-stop:]
        previous.append(int(costs.argmin()))
        cost[stop] = costs[previous[stop]] + penalty
    cuts = [len(values)]
    while cuts[-1]:
        cuts.append(previous[cuts[-1]])
    return cuts[::-1]
