"""Cells that differ only in their code, which are measured in turns so that drift favours none."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import groupby

from cipherlab.engines.points import Configuration, Point
from cipherlab.jobs.benchmark.events import sweep_events
from cipherlab.jobs.custom.plan import group_of
from cipherlab.jobs.events import Event


def events_of(
    cells: Sequence[Configuration],
    skip: Container[int],
    measure_group: Callable[[list[Configuration]], list[Point]],
) -> Iterator[Event]:
    def points(remaining: list[Configuration]) -> Iterator[Point]:
        for _, group in groupby(remaining, lambda cell: group_of(dict(cell))):
            yield from measure_group(list(group))

    return sweep_events(cells, skip, points)
