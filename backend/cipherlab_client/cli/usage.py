"""Usage errors that never repeat a key, wherever on the command line it was put by mistake."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from typer import TyperException
from typer.core import TyperGroup

_EXTRA = "Got unexpected extra argument"
_HEX = re.compile(r"(?:(?:0[xX])?[0-9a-fA-F][\s:,]*){12,}")


@contextmanager
def _discreetly() -> Iterator[None]:
    try:
        yield
    except TyperException as error:
        if error.message.startswith(_EXTRA):
            error.message = "Too many arguments. Put quotes around hex that has spaces in it."
        error.message = _HEX.sub("[hidden]", error.message)
        raise


class DiscreetGroup(TyperGroup):
    def make_context(self, *arguments: Any, **options: Any) -> Any:
        with _discreetly():
            return super().make_context(*arguments, **options)

    def invoke(self, ctx: Any) -> Any:
        with _discreetly():
            return super().invoke(ctx)
