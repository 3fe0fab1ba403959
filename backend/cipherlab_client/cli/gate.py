"""`cipherlab gate`."""

import json
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated, Any, cast

import typer
from pydantic import ValidationError

import cipherlab
from cipherlab import InputError
from cipherlab.core.errors import KernelError
from cipherlab.jobs.events import Event, PointEvent
from cipherlab.jobs.gate.spec import SAMPLING, Against
from cipherlab.jobs.specs import BenchmarkSpec
from cipherlab.measure.analysis.comparison import compare_pairs
from cipherlab.modes import DEFAULT_MODE
from cipherlab_client import provenance
from cipherlab_client.checkout import Checkout
from cipherlab_client.cli import kernels, modes, options, outcomes, sweeps, waiting
from cipherlab_client.cli.gate_sides import KernelOptions, built_in_trees, own_kernels
from cipherlab_client.cli.terminal import Exit, messages
from cipherlab_client.errors import ClientError
from cipherlab_client.reports import VerdictReport

if TYPE_CHECKING:
    from cipherlab.wire.jobs import Job

Outcome = tuple["Job | None", VerdictReport, Exit]


@modes.with_mode_options(str, sweeps.SEVERAL)
def gate(
    against: Annotated[str, typer.Option(metavar="REF", help="A branch, tag or commit of git's.")],
    cipher: Annotated[str, typer.Option(help="One cipher, several with commas, or all.")],
    kernel: kernels.Files = None,
    source: kernels.Sources = None,
    cflags: kernels.Cflags = "",
    based_on: kernels.BasedOn = None,
    build: Annotated[
        str | None,
        typer.Option(metavar="COMMAND", help="Makes the kernel. It runs in a copy of each side."),
    ] = None,
    server: Annotated[
        bool, typer.Option("--server", help="Run on a worker of the server at CIPHERLAB_URL.")
    ] = False,
    engine: options.EngineOption = "auto",
    variant: Annotated[
        str | None, typer.Option(help="In cipherlab's checkout: built-in variants, with commas.")
    ] = None,
    mode: sweeps.ModeOption = DEFAULT_MODE,
    operation: sweeps.OperationOption = None,
    size: sweeps.Sizes = None,
    threads: sweeps.Values = None,
    blocks: sweeps.Values = None,
    axis: sweeps.OwnAxes = None,
    blocks_per_thread: sweeps.BlocksPerThread = None,
    min_effect: Annotated[
        float | None,
        typer.Option(help="The smallest change worth a verdict. [default: 0.02; on a GPU, 0.01]"),
    ] = None,
    min_samples: Annotated[int, typer.Option(help="Pairs per point.")] = SAMPLING["min_samples"],
    max_seconds: Annotated[float, typer.Option(help="Sampling time per point.")] = SAMPLING[
        "max_seconds"
    ],
    device: options.Gpu = 0,
    strict: outcomes.Strict = False,
    branch: waiting.Provenance = None,
    commit: waiting.Provenance = None,
    label: waiting.Labels = None,
    timeout: waiting.Timeout = None,
    markdown: outcomes.Markdown = None,
    junit: outcomes.Junit = None,
    bencher: outcomes.Bencher = None,
    github_benchmark: outcomes.GithubBenchmark = None,
    as_json: options.Json = False,
    **mode_options: str | None,
) -> None:
    """Time the working tree's code in turns with the same code at REF, and judge the change."""
    outputs = outcomes.Outputs(
        output_taken=as_json,
        markdown=markdown,
        junit=junit,
        bencher=bencher,
        github_benchmark=github_benchmark,
    )
    kernels.require_kernel(
        kernel,
        {
            "build": build,
            "server": server,
            "source": source,
            "based-on": based_on,
            "cflags": cflags,
        },
    )
    if timeout is not None and not server:
        raise InputError("timeout", "is for --server; here --max-seconds limits the sampling")
    axes = {"variant": variant, "threads": threads, "blocks": blocks, "bytes": size, **mode_options}
    document = sweeps.sweep_document(cipher, engine, mode, operation, axes, axis) | {
        "blocks_per_thread": blocks_per_thread,
        "sampling": {"min_samples": min_samples, "max_seconds": max_seconds},
        "labels": provenance.labels() | waiting.labels(label, branch=branch, commit=commit),
    }
    checkout = Checkout.around(Path.cwd())
    resolved = checkout.commit_of(against)
    baseline = {"ref": against, "commit": resolved, "min_effect": min_effect}
    try:
        if kernel:
            own = KernelOptions(kernel, source or (), cflags, based_on, build)
            with TemporaryDirectory(prefix="cipherlab-") as scratch:
                ours, theirs = own_kernels(own, checkout, resolved, Path(scratch).resolve())
                document |= {"kernels": ours, "against": baseline | theirs}
                spec = cipherlab.parse_spec(document)
                job, report, code = (
                    _on_server(document, timeout, strict)
                    if server
                    else _judge(cipherlab.run(spec, device=device), against, strict)
                )
        else:
            job, report, code = _built_in(document, baseline, checkout, device, strict)
    except KernelError as error:
        job, report, code = None, VerdictReport("failed", str(error), passed=False), Exit.FAILED
    if as_json:
        print(json.dumps(waiting.document(job, report, code), indent=2))
    outputs.deliver(report)
    raise typer.Exit(code)


def _built_in(
    document: dict[str, Any],
    baseline: dict[str, Any],
    checkout: Checkout,
    device: int,
    strict: bool,
) -> Outcome:
    from cipherlab.jobs.gate.built_in import run_built_in

    spec = cast("BenchmarkSpec", cipherlab.parse_spec(document))
    try:
        against = Against.model_validate(baseline)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(str(fault["loc"][0]), fault["msg"]) from None
    with built_in_trees(checkout, baseline["commit"]) as trees:
        messages.print("Building both sides, which at first can take minutes.")
        return _judge(run_built_in(spec, against, *trees, device), against.ref, strict)


def _judge(events: Iterable[Event], against: str, strict: bool) -> Outcome:
    # No progress bar: its thread would compete with the measurement.
    points = [event.point for event in events if isinstance(event, PointEvent)]
    return None, *outcomes.report_on(compare_pairs(points, against), points, strict)


def _on_server(document: dict[str, Any], timeout: float | None, strict: bool) -> Outcome:
    from cipherlab_client import Client

    job = None
    with Client() as client:
        try:
            job = client.submit(document)
            link = waiting.announce(client, job)
            job = waiting.follow(client, job, timeout)
            return job, *outcomes.report_on(
                client.gate(job.id, strict=strict), client.points(job.id), strict, link
            )
        except ClientError as error:
            return job, *outcomes.report_on_error(error)
