"""Servers, workers and brokers that stop, freeze or start wrongly."""

import signal
import subprocess
from urllib.parse import urlsplit

import pytest

from support.jobs import endless, sweep
from support.processes import (
    CIPHERLAB,
    children,
    environment,
    free_port,
    is_running,
    redis_server,
    until,
)
from support.service import checked, serving


def test_frozen_worker_loses_its_lease_and_lost_messages_are_sent_again(tmp_path):
    settings = {"lease_seconds": 3, "republish_seconds": 1, "max_attempts": 20, "worker": False}
    with (
        redis_server(tmp_path / "redis") as redis,
        serving(tmp_path, broker_url=redis.url, **settings) as service,
        service.worker("--engine", "reference") as worker,
    ):
        job_id = service.submit(endless())
        until(lambda: service.points(job_id))
        (child,) = children(worker.pid)
        worker.send_signal(signal.SIGSTOP)
        until(lambda: service.job(job_id)["state"] == "queued")
        until(lambda: not service.get("/workers")["items"][0]["online"])

        cli = ["redis-cli", "-u", redis.url]
        until(lambda: int(subprocess.check_output([*cli, "llen", "cipherlab.reference"])))
        subprocess.check_output([*cli, "del", "cipherlab.reference"])
        worker.send_signal(signal.SIGCONT)
        until(lambda: not is_running(child))
        until(lambda: service.job(job_id)["state"] == "running")
        assert "message was lost" in service.process.log.read_text()
        checked(service.api.post(f"/jobs/{job_id}/cancel"))

        redis.send_signal(signal.SIGSTOP)
        until(lambda: service.get("/workers")["items"][0]["online"])
        job_id = service.submit(sweep())
        service.process.line_with("until the broker answers")
        redis.send_signal(signal.SIGCONT)
        assert service.wait(job_id)["state"] == "succeeded"


def test_killed_server_leaves_no_process_and_the_next_start_resumes(tmp_path):
    with serving(tmp_path, admin_token=None) as first:
        token = first.process.line_with("Admin token").split()[-1]
        first.api.headers["Authorization"] = f"Bearer {token}"
        job_id = first.submit(endless())
        until(lambda: first.points(job_id))
        (worker,) = children(first.process.pid)
        family = [worker, *children(worker)]
        first.process.kill()
        until(lambda: not any(map(is_running, family)))

    with serving(tmp_path, admin_token=None, max_run_seconds=0.1) as second:
        assert "Admin token" not in second.process.log.read_text()
        checked(second.api.post("/session", json={"token": second.link.partition("=")[2]}))
        job = second.wait(job_id)
        assert (job["state"], job["attempt"]) == ("failed", 2)
        assert "past its limit" in job["error"]
        assert second.points(job_id)


def fails(arguments, **settings):
    command = [*CIPHERLAB, *map(str, arguments)]
    done = subprocess.run(
        command, env=environment(**settings), capture_output=True, text=True, check=False
    )
    assert "Traceback" not in done.stderr
    return done.returncode, done.stderr


@pytest.mark.parametrize("taken", ["port", "folder"])
def test_second_server_says_what_is_taken(bare, tmp_path, taken):
    port, folder, cause = {
        "port": (urlsplit(bare.url).port, tmp_path, "is in use"),
        "folder": (0, bare.data_dir, "another server"),
    }[taken]
    code, message = fails(["serve", "--port", port, "--data-dir", folder])
    assert (code, cause in message) == (2, True)


def test_worker_says_what_it_lacks(bare):
    nowhere = f"http://127.0.0.1:{free_port()}"
    for settings, expected, cause in (
        ({"url": bare.url}, 2, "CIPHERLAB_TOKEN"),
        ({"url": bare.url, "token": bare.token}, 2, "needs a worker token"),
        ({"url": nowhere, "token": "x"}, 4, "cannot reach"),
    ):
        code, message = fails(["worker"], **settings)
        assert (code, cause in message) == (expected, True)
