"""A real aarch64 Celery worker under qemu takes jobs from the API."""

import pytest

from support.ciphers import sample
from support.emulated import PYTHON, neon_variants
from support.jobs import encryption
from support.processes import Process, environment, until
from support.reference import transform
from support.service import serving

SECONDS = 400


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    folder = tmp_path_factory.mktemp("service")
    with serving(folder, worker=False, lease_seconds=SECONDS) as server:
        env = environment(url=server.url, token=server.new_token("worker"), lock_dir=folder)
        command = [PYTHON, "-m", "cipherlab_client", "worker", "--engine", "neon"]
        with Process(command, folder / "worker.log", env) as worker:
            until(lambda: worker.poll() is not None or server.get("/workers")["items"], SECONDS)
            worker.line_with("offers neon")
            yield server


def test_a_benchmark_is_checked_but_has_no_speed(service):
    variants = neon_variants("aria-128", {"neon", "aes"})
    axes = {"variant": variants, "bytes": ["64KiB"], "threads": [1, 2]}
    job = service.run(
        {"kind": "benchmark", "ciphers": ["aria-128"], "engine": "neon", "axes": axes}, SECONDS
    )
    assert job["state"] == "succeeded", job
    points = service.points(job["id"])
    assert [point["variant"] for point in points[::2]] == variants
    for point in points:
        assert point["device"]["emulated"]
        assert (point["gbps"], point["cycles_per_byte"], point["median_seconds"]) == (None,) * 3
        assert point["samples_seconds"] == []
        assert (point["status"], point["verified"]) == ("ok", True)
        assert "emulated" in point["reason"]


def test_a_variant_that_the_core_lacks_is_refused(service):
    spec = {"kind": "benchmark", "ciphers": ["aria-128"], "axes": {"variant": ["aese-eor3"]}}
    refusal = service.api.post("/jobs", json=spec)
    assert refusal.status_code == 422
    assert "needs sha3" in refusal.json()["detail"]


def test_a_file_is_encrypted(service):
    key, iv, data = sample("aria-256", "ctr", 300_001)
    changes = {"cipher": "aria-256", "key": key.hex(), "iv": iv.hex(), "engine": "neon"}
    job = service.run(encryption(service.upload(data), **changes), SECONDS)
    assert job["state"] == "succeeded", job
    assert (job["result"]["engine"], job["result"]["variant"]) == ("neon", "aese")
    assert service.output(job["id"]) == transform("aria-256", "ctr", "encrypt", key, iv, data)
