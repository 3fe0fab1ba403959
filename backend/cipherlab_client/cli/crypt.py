"""`cipherlab encrypt` and `cipherlab decrypt`."""

from collections.abc import Callable
from typing import Annotated

import typer

import cipherlab
from cipherlab.catalogue import find_cipher
from cipherlab.events import ResultEvent
from cipherlab_client.cli import options
from cipherlab_client.cli.files import reading, writing
from cipherlab_client.cli.keys import read_key
from cipherlab_client.cli.terminal import messages, with_progress


def _command(kind: str, summary: str) -> Callable[..., None]:
    def command(
        source: Annotated[str, typer.Argument(metavar="IN", help="A file, or -.")],
        target: Annotated[str, typer.Argument(metavar="OUT", help="A file, or -.")],
        cipher: Annotated[str, typer.Option(help="Such as aes-128.")],
        mode: Annotated[str, typer.Option(help="ctr, ecb or cbc.")],
        key: Annotated[
            str | None, typer.Option(help="Hex. Other users can see it; prefer --key-file.")
        ] = None,
        key_file: Annotated[str | None, typer.Option(help="Raw bytes or hex.")] = None,
        iv: Annotated[
            str | None, typer.Option(help="Hex. Encryption draws and prints one if omitted.")
        ] = None,
        padding: Annotated[str, typer.Option(help="pkcs7 or none, for ecb and cbc.")] = "pkcs7",
        engine: options.Engine = "auto",
        device: options.Gpu = 0,
    ) -> None:
        if key_file == source == "-":
            raise cipherlab.InputError("key-file", "standard input cannot hold both key and data")
        secret = read_key(key, key_file, find_cipher(cipher).key_bytes)
        fields = {"cipher": cipher, "mode": mode, "key": secret, "iv": iv, "padding": padding}
        spec = cipherlab.parse_spec({"kind": kind, "engine": engine, "input": "-", **fields})
        with reading(source) as reader, writing(target) as writer:
            events = list(
                with_progress(cipherlab.run(spec, source=reader, sink=writer, device=device))
            )
        for result in (event.result for event in events if isinstance(event, ResultEvent)):
            if iv is None and result.iv:
                messages.print(f"iv: {result.iv}")
            for note in result.notes:
                messages.print(f"note: {note}")

    command.__name__, command.__doc__ = kind, summary
    return command


encrypt = _command("encrypt", "Encrypt a file on this host.")
decrypt = _command("decrypt", "Decrypt a file on this host.")
