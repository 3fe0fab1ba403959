"""`cipherlab compare` and `cipherlab accept`."""

import re
from typing import Annotated

import typer
from pydantic import TypeAdapter, ValidationError

from cipherlab import InputError
from cipherlab.engines.points import Point
from cipherlab_client.cli import options, outcomes
from cipherlab_client.cli.documents import names_a_file, read_json
from cipherlab_client.cli.terminal import messages

_JOB_ID = re.compile("[0-9a-f]{32}|example-(preset|sweep)-[a-z0-9-]+")
"""A job's own, or that of a shipped benchmark."""


def baseline_named(name: str) -> dict[str, str]:
    return {"baseline" if _JOB_ID.fullmatch(name) else "branch": name}


def _read_points(name: str, field: str) -> list[Point]:
    document = read_json(name, field)
    items = document.get("items", document.get("points")) if isinstance(document, dict) else None
    try:
        return TypeAdapter(list[Point]).validate_python(items)
    except ValidationError:
        reason = f"{name} does not hold points, as `bench --json` or `submit --wait --json` prints"
        raise InputError(field, reason) from None


def compare(
    baseline: Annotated[str, typer.Argument(metavar="A", help="A job's id, a branch or a file.")],
    run: Annotated[str, typer.Argument(metavar="B", help="A job's id, or a file if A is one.")],
    strict: outcomes.Strict = False,
    markdown: outcomes.Markdown = None,
    junit: outcomes.Junit = None,
    bencher: outcomes.Bencher = None,
    github_benchmark: outcomes.GithubBenchmark = None,
    as_json: options.Json = False,
) -> None:
    """Judge run B against the baseline A. Two files from `bench --json` need no server."""
    from cipherlab.measure.analysis.comparison import compare_runs
    from cipherlab_client import Client

    outputs = outcomes.Outputs(
        output_taken=as_json,
        markdown=markdown,
        junit=junit,
        bencher=bencher,
        github_benchmark=github_benchmark,
    )
    link = None
    if names_a_file(run):
        old, points = _read_points(baseline, "A"), _read_points(run, "B")
        found = compare_runs(old, points)
    else:
        with Client() as client:
            found = client.compare(run, **baseline_named(baseline))
            points, link = client.points(run), f"{client.url}/jobs/{run}"
    if as_json:
        print(found.model_dump_json(indent=2, ensure_ascii=True))
    report, code = outcomes.report_on(found, points, strict, link)
    outputs.deliver(report)
    raise typer.Exit(code)


def accept(
    job: Annotated[str, typer.Argument(help="A benchmark's id.")],
    branch: Annotated[
        str | None, typer.Option(help="[default: the run's own; with --undo, every branch]")
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Withdraw the acceptance.")] = False,
) -> None:
    """Make a run the new baseline of a branch, as after an intended slowdown."""
    from cipherlab_client import Client

    with Client() as client:
        if undo:
            client.withdraw_acceptance(job, branch)
        run = client.job(job) if undo else client.accept(job, branch)
    branches = ", ".join(each.branch for each in run.acceptances)
    messages.print(f"It is the accepted baseline of {branches or 'no branch'}.", soft_wrap=True)
