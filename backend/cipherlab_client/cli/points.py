"""Benchmark points as a table."""

from collections.abc import Sequence

from rich.console import Group
from rich.table import Table

from cipherlab.results import Point
from cipherlab.sizes import format_size


def _row(point: Point) -> tuple[str, ...]:
    settings = {"blocks": point.blocks, "streams": point.streams, **point.parameters}
    remarks = [f"{name}={value}" for name, value in settings.items() if value not in {None, "auto"}]
    remarks += ["throttled"] * point.throttled
    remarks += [point.reason] if point.reason else []
    speed = point.status.upper() if point.gbps is None else f"{point.gbps:,.{_places(point.gbps)}f}"
    return (
        point.cipher,
        point.variant,
        format_size(point.bytes),
        str(point.launch.threads if point.launch else point.threads or ""),
        speed,
        "" if point.spread is None else f"{point.spread:.1%}",
        ", ".join(remarks),
    )


def _places(gbps: float) -> int:
    return sum(gbps < limit for limit in (100, 10, 1))


def points_table(points: Sequence[Point]) -> Group:
    if not points:
        return Group()
    first = points[0]
    table = Table("cipher", "variant", box=None, pad_edge=False)
    for heading in ("size", "threads", "Gbps", "spread"):
        table.add_column(heading, justify="right")
    table.add_column("")
    for point in points:
        table.add_row(*_row(point))
    title = (
        f"{first.mode} {first.operation}, scope {first.scope}, "
        f"engine {first.engine} on {first.device.model}"
    )
    return Group(title, table, "Every speed is from output that was checked against the reference.")
