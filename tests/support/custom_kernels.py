"""The manual's example kernel, and faulty versions of it."""

import re
from pathlib import Path

_MANUAL = Path(__file__).parents[2] / "docs" / "custom-kernels.md"
EXAMPLE = re.search(r"```cuda\n(.*?)```", _MANUAL.read_text(), re.DOTALL)[1]


def _ending_with(statement):
    return EXAMPLE.replace("  });\n", f"  }});\n  {statement}\n")


BROKEN = EXAMPLE.replace("return x;", "return nothing;")
BROKEN_LINE = BROKEN[: BROKEN.index("nothing")].count("\n") + 1
WRONG = EXAMPLE.replace("<ROUNDS>", "<ROUNDS - 4>")
PAST_THE_END = _ending_with("span.out[span.blocks] = Block{};")
WILD = _ending_with("span.out[1ull << 42] = Block{};")
ENDLESS = _ending_with("while (*(const volatile u32 *)span.in != span.blocks) {}")


def spec_of(source, axes=(), **fields):
    return {
        "kind": "benchmark",
        "ciphers": ["lea-128"],
        "axes": {"PER_THREAD": [2], "bytes": ["64KiB"], **dict(axes)},
        "sampling": {"min_samples": 3, "target_spread": 1},
        "kernels": [{"name": "mine", "source": source, **fields}],
    }
