"""JSON files that users write."""

import json
from pathlib import Path
from typing import Any

from cipherlab import InputError
from cipherlab_client.cli.files import reading

_LARGEST_BYTES = 256 << 20


def names_a_file(run: str) -> bool:
    """Where an argument may also be a job's id."""
    return run == "-" or run.endswith(".json") or Path(run).exists()


def read_json(name: str, field: str) -> Any:
    """In UTF-8, 16 or 32. Errors give the place but never the text, which may be a key."""

    def unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                raise InputError(field, f"{name} gives {key!r} twice in one object")
            found[key] = value
        return found

    with reading(name, field) as source:
        content = source.read(_LARGEST_BYTES + 1)
    if len(content) > _LARGEST_BYTES:
        raise InputError(field, f"{name} is larger than {_LARGEST_BYTES >> 20} MiB")
    if not content.strip():
        raise InputError(field, f"{name} is empty")
    try:
        return json.loads(content, object_pairs_hook=unique)
    except InputError:
        raise
    except json.JSONDecodeError as error:
        fault = f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
    except UnicodeDecodeError as error:
        fault = f"byte {error.start} is not UTF-8; save the file in that encoding"
    except (RecursionError, ValueError):
        fault = "it is nested too deeply, or has a number that is too long"
    raise InputError(field, f"{name} is not valid JSON: {fault}")
