"""The events of a sweep, however its cells are measured."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence

from cipherlab.engines.points import Configuration, Point
from cipherlab.jobs.events import Event, PlanEvent, PointEvent, ProgressEvent


def sweep_events(
    cells: Sequence[Configuration],
    skip: Container[int],
    measure: Callable[[list[Configuration]], Iterable[Point]],
) -> Iterator[Event]:
    """The whole plan, then a point for each cell not in `skip`. Skipped cells count as done."""
    yield PlanEvent(configurations=tuple(cells))
    remaining = [cell for cell in cells if cell.index not in skip]
    for done, point in enumerate(measure(remaining), start=len(cells) - len(remaining) + 1):
        yield PointEvent(point=point)
        yield ProgressEvent(done=done, total=len(cells), unit="points")
