"""Whether one run is faster or slower than a baseline. docs/ci.md explains the method."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import exp, expm1, log, log1p, sqrt
from statistics import fmean
from typing import Literal

from cipherlab.analysis.levels import DEFAULT_MIN_EFFECT, Noise, Run
from cipherlab.analysis.student import quantile

Verdict = Literal["faster", "slower", "same", "inconclusive"]

FALSE_ALARMS = 0.005
"""The t test's level for a whole job. Where a few runs understate the noise, more get through."""
FALSE_SAMES = 0.05
"""The chance that a change of the minimum effect is called `same`."""
ASSUMED_NOISE = 0.01
"""Counts as one observation of the noise between runs, so a few lucky runs cannot claim none."""
PLAIN_CHANGE = log(4 / 3)
PLAIN_ERRORS = 10
"""A change beyond both of these is called, however little is known of the noise."""


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    baseline_gbps: float
    change: float
    """The speed over the baseline's, less one."""
    detectable: float
    """The smallest loss of speed that would have been called `slower`."""


def judge(
    run: Run,
    baseline: Sequence[Run],
    noise: Noise,
    min_effect: float = DEFAULT_MIN_EFFECT,
    points: int = 1,
) -> Judgement:
    """`points` is how many points of the job are judged: they share the chance of a false alarm."""
    centre = fmean(log(old.gbps) for old in baseline)
    shift = log(run.gbps) - centre

    scatter = fmean(old.scatter for old in baseline)
    assumed = max(min(ASSUMED_NOISE, min_effect / 2), scatter)
    freedom = noise.freedom + 1
    between = sqrt((noise.squares + assumed**2) / freedom)
    # The noise between runs includes the usual noise within one; this run's may be greater.
    error = sqrt(max(between, run.error) ** 2 + between**2 / len(baseline))

    margin = quantile(FALSE_ALARMS / points, freedom) * error
    margin = min(margin, max(PLAIN_CHANGE, PLAIN_ERRORS * error))
    loss, gain = -log1p(-min_effect), log1p(min_effect)
    doubt = quantile(FALSE_SAMES, freedom) * error
    verdict: Verdict = "inconclusive"
    if shift <= -max(margin, loss):
        verdict = "slower"
    elif shift >= max(margin, gain):
        verdict = "faster"
    elif -loss < shift - doubt and shift + doubt < gain:
        verdict = "same"
    return Judgement(verdict, exp(centre), expm1(shift), -expm1(-max(margin, loss)))
