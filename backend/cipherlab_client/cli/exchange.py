"""`cipherlab export` and `cipherlab import`."""

import io
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, BinaryIO, Literal
from urllib.parse import quote

import typer

import cipherlab_client
from cipherlab import InputError
from cipherlab_client.cli import options
from cipherlab_client.cli.documents import names_a_file
from cipherlab_client.cli.files import reading, writing
from cipherlab_client.cli.terminal import print_items

if TYPE_CHECKING:
    from cipherlab.reports.export import Format
    from cipherlab.reports.export.figures import Sweep

_IMPORT_SECONDS = 600
_TEXTS: dict[str, "Format"] = {
    "json": "json",
    "csv": "csv",
    "md": "md",
    "markdown": "md",
    "tex": "tex",
    "latex": "tex",
}
_FIGURES = ("svg", "pdf", "png", "html")
_FORMATS = "json, csv, md, tex, svg, pdf, png or html"


def export(
    job: Annotated[
        str, typer.Argument(help="A job's id; or a file of `bench --json` or `export`, or -.")
    ],
    output: Annotated[str, typer.Argument(help="A file, or - for standard output.")] = "-",
    form: Annotated[
        str | None, typer.Option("--format", help=f"{_FORMATS}. By default the file's, or json.")
    ] = None,
    metric: Annotated[
        Literal["gbps", "cycles"], typer.Option(help="What a figure shows.")
    ] = "gbps",
) -> None:
    """Save a run whole as JSON, as a table or as a figure. A file needs no server."""
    chosen = (form or Path(output).suffix[1:]).lower()
    if form and chosen not in {*_TEXTS, *_FIGURES}:
        raise InputError("format", f"choose from {_FORMATS}")
    text = _TEXTS.get(chosen, "json")
    is_file = names_a_file(job)
    if is_file and output != "-" and Path(output).resolve() == Path(job).resolve():
        raise InputError("output", "it is the run's own file, which would be lost")
    if is_file:
        sweeps = _read_sweeps(_read(job), job)
    elif chosen in _FIGURES:
        _download(job, "json", whole := io.BytesIO())
        sweeps = _read_sweeps(whole.getvalue(), job)
    else:
        with writing(output, private=False) as target:
            _download(job, text, target)
        return

    if chosen in _FIGURES:
        from cipherlab.reports.export.figures import drawing

        content = drawing(sweeps, chosen, metric)
    else:
        from cipherlab.reports.export import render_all

        content = "".join(render_all(sweeps, text)).encode()
    with writing(output, private=False) as target:
        target.write(content)


def _download(job: str, form: "Format", target: BinaryIO) -> None:
    path = f"/jobs/{quote(job, safe='', errors='replace')}/export?format={form}"
    with cipherlab_client.Client() as client, client.stream("GET", path) as response:
        target.writelines(response.iter_bytes())


def _read(name: str) -> bytes:
    with reading(name, "file") as source:
        return source.read()


def _split(content: bytes, name: str) -> list[bytes]:
    from cipherlab.reports.export.reading import split_sweeps

    try:
        return split_sweeps(content)
    except InputError as error:
        raise _about(name, error) from None


def _read_sweeps(content: bytes, name: str) -> list["Sweep"]:
    from cipherlab.reports.export import read_run

    sweeps: list[Sweep] = []
    for part in _split(content, name):
        try:
            with read_run(io.BytesIO(part)) as (run, points):
                sweeps.append((run, list(points)))
        except InputError as error:
            raise _about(name, error) from None
    return sweeps


def _about(name: str, error: Exception) -> InputError:
    return InputError(name, str(error).removeprefix("file: "))


def import_(
    files: Annotated[list[str], typer.Argument(help="Of `export` or `bench --json`, or -.")],
    as_json: options.Json = False,
) -> None:
    """Load runs into the server, and print their ids. One that it has is left alone."""
    jobs = []
    with cipherlab_client.Client() as client:
        for name, content in ((n, part) for n in files for part in _split(_read(n), n)):
            try:
                reply = client.request("POST", "/imports", content=content, timeout=_IMPORT_SECONDS)
                job = client.job(reply["id"])
            except cipherlab_client.ApiError as error:
                if error.problem.status != 422:
                    raise
                raise _about(name, error) from None
            jobs.append(job)
            if not as_json:
                print(job.id)
    if as_json:
        print_items(jobs)
