"""Which of several routes is fastest, learnt from the times of real calls."""

from collections import deque
from collections.abc import Hashable, Sequence
from typing import Generic, TypeVar

Route = TypeVar("Route", bound=Hashable)

TRIES = 2
"""Calls that a route gets before it is judged. Its first may compile or allocate."""

REMEMBERED = 3
"""A route is judged by the best of its latest calls, because a busy host only adds time."""

RETRY_EVERY = 32
"""Calls between second chances, so that one bad moment does not condemn a route for good."""

RETRY_WITHIN = 3.0
"""A route that was this many times slower gets its second chances only RETRY_EVERY times as
rarely."""


class Record(Generic[Route]):
    """For calls that are alike: the same work, kind of memory and, within a factor of 2, size."""

    def __init__(self) -> None:
        self._costs: dict[Route, deque[float]] = {}
        self._calls = 0

    def add(self, route: Route, size: int, seconds: float) -> None:
        self._costs.setdefault(route, deque(maxlen=REMEMBERED)).append(seconds / size)

    def cost(self, route: Route) -> float | None:
        """Seconds a byte, if the route has been tried."""
        return min(tuple(self._costs.get(route, ())), default=None)

    def choose(self, routes: Sequence[Route]) -> Route:
        """Untried routes go first, in the order given."""
        for route in routes:
            if len(self._costs.get(route, ())) < TRIES:
                return route
        costs = {route: self.cost(route) or 0.0 for route in routes}
        best, *others = sorted(routes, key=costs.__getitem__)
        self._calls += 1
        turn, due = divmod(self._calls, RETRY_EVERY)
        if due or not others:
            return best
        other = others[turn % len(others)]
        hopeful = costs[other] < RETRY_WITHIN * costs[best] or turn % RETRY_EVERY < len(others)
        return other if hopeful else best
