"""`cipherlab encrypt` and `cipherlab decrypt`."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

import cipherlab
from cipherlab.catalogue import find_cipher
from cipherlab.results import CryptResult
from cipherlab.specs import Spec
from cipherlab_client.cli import options
from cipherlab_client.cli.files import reading, writing
from cipherlab_client.cli.keys import read_key
from cipherlab_client.cli.local import result_of
from cipherlab_client.cli.terminal import Exit, fail, messages


def _command(kind: str, summary: str) -> Callable[..., None]:
    def command(
        source: Annotated[str, typer.Argument(metavar="IN", help="A file, or -.")],
        target: Annotated[str, typer.Argument(metavar="OUT", help="A file, or -.")],
        cipher: Annotated[str, typer.Option(help="Such as aes-128.")],
        mode: Annotated[str, typer.Option(help="gcm, which detects tampering; ctr, ecb or cbc.")],
        key: Annotated[
            str | None, typer.Option(help="Hex. Other users can see it; prefer --key-file.")
        ] = None,
        key_file: Annotated[str | None, typer.Option(help="Raw bytes or hex.")] = None,
        iv: Annotated[
            str | None, typer.Option(help="Hex. Encryption draws and prints one if omitted.")
        ] = None,
        aad: Annotated[
            str | None, typer.Option(help="Hex. Data that gcm authenticates but does not encrypt.")
        ] = None,
        padding: Annotated[str, typer.Option(help="pkcs7 or none, for ecb and cbc.")] = "pkcs7",
        engine: options.Engine = "auto",
        device: options.Gpu = 0,
    ) -> None:
        _protect_key_file(key_file, source, target)
        secret = read_key(key, key_file, find_cipher(cipher).key_bytes)
        fields = {"cipher": cipher, "mode": mode, "key": secret, "iv": iv, "aad": aad}
        fields |= {"kind": kind, "padding": padding, "engine": engine, "input": "-"}
        spec = cipherlab.parse_spec(fields)
        try:
            _run(spec, source, target, device, print_iv=iv is None)
        except cipherlab.InputError as error:
            if isinstance(error, cipherlab.AuthenticationError) or error.field == "padding":
                fail(str(error), Exit.FAILED)
            raise

    command.__name__, command.__doc__ = kind, summary
    return command


def _protect_key_file(key_file: str | None, source: str, target: str) -> None:
    if key_file == source == "-":
        raise cipherlab.InputError("key-file", "standard input cannot hold both key and data")
    with suppress(OSError):
        if key_file and "-" not in {key_file, target} and Path(key_file).samefile(target):
            raise cipherlab.InputError("output", "is the key file, and the key would be lost")


def _run(spec: Spec, source: str, target: str, device: int, *, print_iv: bool) -> None:
    with reading(source) as reader, writing(target) as writer:
        result = result_of(CryptResult, spec, device, reader, writer)
        # Said before the output replaces anything: without its IV it could never be read.
        if print_iv and result.iv:
            messages.print(f"iv: {result.iv}", soft_wrap=True)
        for note in result.notes:
            messages.print(f"note: {note}", soft_wrap=True)


encrypt = _command("encrypt", "Encrypt a file on this host.")
decrypt = _command("decrypt", "Decrypt a file on this host.")
