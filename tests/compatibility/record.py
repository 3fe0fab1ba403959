"""Records this version's API and a small database, which later versions are tested against.

Run once for each release: PYTHONPATH=tests python tests/compatibility/record.py
"""

import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from cipherlab import __version__
from support.service import checked, serving

BENCHMARK = {
    "kind": "benchmark",
    "ciphers": ["lea-128", "hight"],
    "axes": {"bytes": ["64KiB"]},
    "labels": {"branch": "main", "commit": "0123abc"},
    "sampling": {"min_samples": 5, "target_spread": 1},
}
ENCRYPTION = {"kind": "encrypt", "cipher": "aria-128", "mode": "gcm", "key": "00" * 16}
MEMBER = {"name": "member", "password": "the fixture's password"}


def record(release, scratch):
    with serving(scratch, examples=False, worker_name="worker") as service:
        checked(service.api.post("/users", json=MEMBER))
        specs = (BENCHMARK, BENCHMARK, ENCRYPTION | {"input": service.upload(b"plaintext")})
        jobs = [service.run(spec)["id"] for spec in specs]
        paths = ["/users", "/series", *(f"/jobs/{job}/points" for job in jobs)]
        answers = {path: service.get(path) for path in paths}
        for job in jobs:
            answers[f"/jobs/{job}"] = service.job(job)
            del answers[f"/jobs/{job}"]["output"]  # files expire
    with closing(sqlite3.connect(service.data_dir / "cipherlab.sqlite")) as database:
        (release / "database.sql").write_text("\n".join(database.iterdump()) + "\n")
    (release / "answers.json").write_text(json.dumps(answers, indent=1) + "\n")
    document = subprocess.check_output([sys.executable, "-m", "cipherlab_server.openapi"])
    (release / "openapi.json").write_text(json.dumps(json.loads(document), indent=1) + "\n")


if __name__ == "__main__":
    (folder := Path(__file__).parent / __version__).mkdir(exist_ok=True)
    with TemporaryDirectory() as name:
        record(folder, Path(name))
