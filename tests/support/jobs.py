"""Specs that the service's tests share, and the search for a key left behind."""

import base64
from contextlib import suppress

KEY = "5ac1e7d09b3f48a2c6e41f7788d2b09e"
IV = "f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff"


def sweep(points=2, seconds=0.01):
    """A benchmark whose points each take about `seconds`, or less on a fast machine."""
    return {
        "kind": "benchmark",
        "ciphers": ["gift-128"],
        "engine": "reference",
        "axes": {"bytes": [16384 + 16 * n for n in range(points)]},
        "sampling": {"min_samples": 1000, "target_spread": 0, "max_seconds": seconds},
    }


def endless():
    return sweep(points=1000, seconds=0.3)


def encryption(file_id, **changes):
    spec = {"kind": "encrypt", "cipher": "aes-128", "mode": "ctr", "key": KEY, "iv": IV}
    return spec | {"engine": "reference", "input": file_id} | changes


def final_state(events, points=None):
    """Checks that a whole stream has no gap or repeat, one ending, and each point once."""
    assert [event["id"] for event in events] == list(range(1, len(events) + 1))
    ends = [e for e in events if e.get("state") in {"succeeded", "failed", "cancelled"}]
    assert ends == events[-1:]
    indexes = sorted(event["point"]["index"] for event in events if event["type"] == "point")
    assert indexes == (sorted(set(indexes)) if points is None else list(range(points)))
    assert sum(event["type"] == "plan" for event in events) <= 1
    return ends[0]["state"]


def files_holding_key(*folders):
    raw, text = bytes.fromhex(KEY), KEY.encode()
    # Celery's messages are base64, in which the text can fall at three alignments.
    forms = [raw, text, text.upper(), *(base64.b64encode(text[n : n + 27]) for n in range(3))]
    paths = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    assert paths
    found = []
    for path in paths:
        with suppress(FileNotFoundError):  # the server is still running
            content = path.read_bytes()
            found += [path for form in forms if form in content]
    return found
