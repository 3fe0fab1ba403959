"""`cipherlab bench`."""

from collections.abc import Sequence
from typing import Annotated

import typer
from rich.live import Live

import cipherlab
from cipherlab.catalogue import CIPHERS
from cipherlab.events import PointEvent
from cipherlab.results import Point
from cipherlab.specs import Spec
from cipherlab_client.cli import options
from cipherlab_client.cli.points import points_table
from cipherlab_client.cli.terminal import Exit, fail, messages, print_items, results

_LIVE_ROWS = 15

Values = Annotated[str | None, typer.Option(help="One value, or several with commas.")]


def bench(
    cipher: Annotated[str, typer.Option(help="One cipher, several with commas, or all.")],
    engine: options.Engine = "auto",
    variant: Values = None,
    threads: Values = None,
    blocks: Values = None,
    streams: Values = None,
    size: Annotated[str | None, typer.Option("--bytes", help="Such as 1MiB,1GiB.")] = None,
    axis: Annotated[
        list[str] | None, typer.Option(metavar="NAME=V,V", help="A variant's own parameter.")
    ] = None,
    mode: Annotated[str, typer.Option(help="ctr, ecb, cbc or gcm.")] = "ctr",
    operation: Annotated[str, typer.Option(help="encrypt, decrypt or keystream.")] = "encrypt",
    scope: Annotated[str, typer.Option(help="kernel or end-to-end.")] = "kernel",
    transfer: Annotated[
        str | None, typer.Option(help="End to end on a GPU: data, keystream, plain.")
    ] = None,
    host_memory: Annotated[
        str | None, typer.Option(help="End to end on a GPU: pinned, ordinary.")
    ] = None,
    min_samples: Annotated[int | None, typer.Option(help="Per point.")] = None,
    target_spread: Annotated[float | None, typer.Option(help="Such as 0.005.")] = None,
    max_seconds: Annotated[float | None, typer.Option(help="Sampling time per point.")] = None,
    device: options.Gpu = 0,
    as_json: options.Json = False,
) -> None:
    """Measure every combination of the ciphers and axes on this host, checking the output."""
    axes = {
        "variant": variant,
        "threads": threads,
        "blocks": blocks,
        "streams": streams,
        "bytes": size,
        "transfer": transfer,
        "host_memory": host_memory,
    }
    for setting in axis or ():
        name, equals, values = setting.partition("=")
        if not equals:
            raise cipherlab.InputError("axis", "write NAME=VALUE,VALUE")
        axes[name.strip()] = values
    sampling = {
        "min_samples": min_samples,
        "target_spread": target_spread,
        "max_seconds": max_seconds,
    }
    document = {
        "kind": "benchmark",
        "ciphers": _all_ciphers(mode) if cipher == "all" else _split(cipher),
        "engine": engine,
        "mode": mode,
        "operation": operation,
        "scope": scope,
        "axes": {name: _split(text) for name, text in axes.items() if text is not None},
        "sampling": {name: value for name, value in sampling.items() if value is not None},
    }
    report(measure(cipherlab.parse_spec(document), device), as_json)


def _all_ciphers(mode: str) -> list[str]:
    """Those that have the mode. An unknown mode is left for the spec to refuse."""
    return [name for name, cipher in CIPHERS.items() if mode in cipher.modes] or list(CIPHERS)


def _split(text: str) -> list[int | str]:
    values = [value.strip() for value in text.split(",")]
    return [int(value) if value.isdecimal() else value for value in values]


def measure(spec: Spec, device: int) -> list[Point]:
    """A terminal shows the latest points as they come."""
    points: list[Point] = []
    events = cipherlab.run(spec, device=device)
    # Drawn only between points, so that no thread competes with a measurement.
    with Live(console=messages, transient=True, auto_refresh=False, redirect_stdout=False) as live:
        for event in events:
            if isinstance(event, PointEvent):
                points.append(event.point)
                live.update(points_table(points[-_LIVE_ROWS:]), refresh=True)
    return points


def report(points: Sequence[Point], as_json: bool) -> None:
    if as_json:
        print_items(points)
    else:
        results.print(points_table(points))
    if wrong := sum(point.status == "wrong" for point in points):
        fail(f"{wrong} of {len(points)} points gave wrong output", Exit.FAILED)
    if not any(point.status == "ok" for point in points):
        fail("no point could be measured", Exit.FAILED)
