"""A batch's output: one row for each record, in their order, and never a key."""

import csv
import io
import json
from collections.abc import Iterable

from cipherlab.batch.records import Record
from cipherlab.specs.bulk import BatchFormat

HEADERS: dict[BatchFormat, bytes] = {"jsonl": b"", "csv": b"id,line,iv,data,error\r\n"}

_FORMULA_STARTS = tuple("=+-@\uff1d\uff0b\uff0d\uff20")


def render(records: Iterable[Record], output_format: BatchFormat) -> bytes:
    if output_format == "jsonl":
        return "".join(map(_json_line, records)).encode()
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_csv_row, records))
    return text.getvalue().encode()


def _json_line(record: Record) -> str:
    start = f'{{"id": {json.dumps(record.id)}, "line": {record.line}'
    if record.error:
        return f'{start}, "error": {json.dumps(record.error)}}}\n'
    return f'{start}, "iv": "{record.iv.hex()}", "data": "{record.data.hex()}"}}\n'


def _csv_row(record: Record) -> tuple[str | int, ...]:
    """A spreadsheet would run an id that looks like a formula, and round hex that looks like a
    number, so the one gets an apostrophe and the other 0x.
    """
    name = "" if record.id is None else record.id
    if isinstance(name, str) and name.lstrip().startswith(_FORMULA_STARTS):
        name = f"'{name}"
    if record.error:
        return name, record.line, "", "", record.error
    iv, data = (f"0x{value.hex()}" if value else "" for value in (record.iv, record.data))
    return name, record.line, iv, data, ""
