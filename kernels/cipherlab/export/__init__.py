"""A run as a file: whole, to load into another server, or as a table."""

from typing import Literal

from cipherlab.export import markup, tables
from cipherlab.export.run import Run, parse_run

__all__ = ["MEDIA_TYPES", "Format", "Run", "parse_run", "render"]

Format = Literal["json", "csv", "md", "tex"]
MEDIA_TYPES: dict[Format, str] = {
    "json": "application/json",
    "csv": "text/csv",
    "md": "text/markdown",
    "tex": "application/x-latex",
}


def render(run: Run, form: Format) -> str:
    match form:
        case "json":
            return run.model_dump_json() + "\n"
        case "csv":
            return markup.as_csv(tables.full(run))
        case "md":
            return markup.as_markdown(tables.summary(run))
        case "tex":
            return markup.as_latex(tables.summary(run))
