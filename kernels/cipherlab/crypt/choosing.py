"""Which of several routes is fastest, learnt from the times of real calls."""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from statistics import median
from typing import Generic, TypeVar

Route = TypeVar("Route", bound=Hashable)

TRIES = 3
"""Calls that a route gets before it is judged. Its first may compile or allocate."""

REMEMBERED = 5
"""A route is judged by the median of its latest calls: the best would flatter an unsteady one."""

RETRY_SHARE = 0.02
"""How much time may be lost to each slower route, in case it only had a bad moment."""


class Record(Generic[Route]):
    """For calls that are alike: the same work, kind of memory and, within a factor of 2, size."""

    def __init__(self) -> None:
        self._costs: dict[Route, tuple[float, ...]] = {}
        self._verdicts: dict[Route, float] = {}
        self._waited: defaultdict[Route, float] = defaultdict(float)

    def add(self, route: Route, size: int, seconds: float) -> None:
        costs, cost = self._costs.get(route, ()), seconds / size
        costs = (*costs, cost)[-REMEMBERED:]
        # One good call earns another, so a route that has recovered soon proves it.
        self._verdicts[route] = min(median(costs), cost)
        self._costs[route] = costs

    def tries(self, route: Route) -> int:
        """Up to REMEMBERED."""
        return len(self._costs.get(route, ()))

    def choose(self, routes: Sequence[Route]) -> Route:
        """Untried routes go first, in the order given."""
        for route in routes:
            if self.tries(route) < TRIES:
                return route
        costs = self._verdicts
        best, *others = sorted(routes, key=costs.__getitem__)
        for other in others:
            self._waited[other] += costs[best]
            if RETRY_SHARE * self._waited[other] > costs[other] - costs[best]:
                self._waited[other] = 0
                return other
        return best
