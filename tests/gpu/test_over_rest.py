"""The API, a Celery worker and the kernels together on a GPU."""

from random import Random

import pytest

from cipherlab import decrypt
from support.cuda_engines import assert_same
from support.service import serving

pytestmark = pytest.mark.gpu
JOB_SECONDS = 180


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("gpu-service")) as running:
        yield running


def test_a_benchmark_runs_on_the_gpu(service):
    axes = {"variant": ["tuned", "shared"], "threads": [128, 1024], "bytes": ["16MiB"]}
    job = service.run({"kind": "benchmark", "ciphers": ["aria-128"], "axes": axes}, JOB_SECONDS)
    assert job["state"] == "succeeded"
    points = service.points(job["id"])
    assert [(p["engine"], p["verified"]) for p in points] == [("cuda", True)] * 4


def test_a_file_is_encrypted_on_the_gpu(service):
    random = Random(6)
    key, iv, data = random.randbytes(32), random.randbytes(16), random.randbytes(20_000_003)
    spec = {"kind": "encrypt", "cipher": "lea-256", "mode": "ctr", "engine": "cuda"}
    spec |= {"key": key.hex(), "iv": iv.hex(), "input": service.upload(data)}
    job = service.run(spec, JOB_SECONDS)
    assert (job["state"], job["result"]["engine"]) == ("succeeded", "cuda")
    restored = decrypt("lea-256", "ctr", key, service.output(job["id"]), iv=iv, engine="reference")
    assert_same(restored, data)
