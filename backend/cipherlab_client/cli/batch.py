"""`cipherlab batch`."""

from pathlib import Path
from typing import Annotated

import typer

import cipherlab
from cipherlab.batch.results import BatchResult
from cipherlab_client.cli import options
from cipherlab_client.cli.files import reading, writing
from cipherlab_client.cli.local import result_of
from cipherlab_client.cli.terminal import Exit, fail, messages


def batch(
    operation: Annotated[str, typer.Argument(metavar="encrypt|decrypt")],
    source: Annotated[str, typer.Argument(metavar="IN", help="JSON Lines or CSV, or -.")],
    target: Annotated[str, typer.Argument(metavar="OUT", help="A file, or -.")],
    cipher: Annotated[str | None, typer.Option(help="For records that name none.")] = None,
    mode: Annotated[str | None, typer.Option(help="For records that name none.")] = None,
    padding: Annotated[str, typer.Option(help="pkcs7 or none, for ecb and cbc.")] = "pkcs7",
    output_format: Annotated[
        str | None, typer.Option("--format", help="jsonl or csv. [default: OUT's suffix, or IN's]")
    ] = None,
    engine: options.Engine = "auto",
    device: options.Gpu = 0,
) -> None:
    """Encrypt or decrypt a file of records, each with its own key, iv, aad and data in hex."""
    if "-" not in {source, target} and Path(source).resolve() == Path(target).resolve():
        raise cipherlab.InputError("output", "is the input, whose keys would be lost")
    by_suffix = {".csv": "csv", ".jsonl": "jsonl"}.get(Path(target).suffix.lower())
    fields = {"operation": operation, "cipher": cipher, "mode": mode, "padding": padding}
    fields |= {"format": output_format or by_suffix, "engine": engine, "input": "-"}
    spec = cipherlab.parse_spec({"kind": "batch", **fields})
    with reading(source) as reader, writing(target) as writer:
        result = result_of(BatchResult, spec, device, reader, writer)
    for note in result.notes:
        messages.print(f"note: {note}")
    for fault in result.first_errors:
        messages.print(f"line {fault.line}: {fault.error}", soft_wrap=True)
    if result.failed:
        counts = f"{result.failed} of {result.records} records failed"
        fail(f"{counts}; the output has each one's error, and the others' data", Exit.FAILED)
