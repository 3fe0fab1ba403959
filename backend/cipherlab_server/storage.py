"""Where file contents and sealed keys lie."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


class Storage:
    """Named blobs in one folder. The server makes the names; users never do."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir(mode=0o700, exist_ok=True)
        self._folder = folder

    @contextmanager
    def create(self, name: str) -> Iterator[BinaryIO]:
        """Write a new blob, leaving nothing behind on an error."""
        try:
            with (self._folder / name).open("xb") as blob:
                yield blob
        except BaseException:
            self.delete(name)
            raise

    def open(self, name: str) -> BinaryIO:
        return (self._folder / name).open("rb")

    def delete(self, name: str) -> None:
        (self._folder / name).unlink(missing_ok=True)

    def names(self, *, written_before: float) -> list[str]:
        found = []
        for path in self._folder.iterdir():
            with suppress(FileNotFoundError):
                if path.stat().st_mtime < written_before:
                    found.append(path.name)
        return found


def persist(blob: BinaryIO) -> None:
    """Make a blob durable, before the database comes to refer to it."""
    blob.flush()
    os.fsync(blob.fileno())
