"""A team's set-up as processes: PostgreSQL, Redis, S3, two servers and four workers.

Each worker has a folder of locks of its own, as it would on a host of its own.
"""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import httpx

from support.postgres import Postgres, postgres_server
from support.processes import (
    CIPHERLAB,
    Process,
    descendants,
    environment,
    free_port,
    is_running,
    redis_server,
    until,
)
from support.seaweed import Seaweed
from support.service import serving

WORKER_TOKEN = "the-tests-worker-token"


class Cluster:
    """Workers talk to `api`. `other` is the second server."""

    def __init__(self, folder, stack):
        self.folder, self._stack, self.workers = folder, stack, {}
        self.seaweed = stack.enter_context(Seaweed(folder / "seaweed"))
        self.postgres = stack.enter_context(postgres_server())
        self.redis = stack.enter_context(redis_server(folder / "redis"))
        self.seaweed.wait_until_writable()
        self.settings = self.seaweed.settings | {
            "database_url": self.postgres.url,
            "broker_url": self.redis.url,
            "worker_token": WORKER_TOKEN,
            "log_format": "json",
            "lease_seconds": 6,
            "republish_seconds": 1,
            "max_lost_messages": 1000,
        }
        self._port = free_port()
        with ThreadPoolExecutor() as pool:  # at once, on an empty database
            self.api, self.other = pool.map(self._serve, ("api", "other"), (self._port, 0))

    def _serve(self, name, port):
        service = serving(self.folder / name, worker=False, port=port, **self.settings)
        return self._stack.enter_context(service)

    def heal(self, workers=1):
        """Start again whatever has ended, and wait for at least this many workers."""
        if self.postgres.poll() is not None:
            self.postgres = self._stack.enter_context(
                Postgres(self.postgres.folder, self.postgres.port)
            )
            self.postgres.line_with("ready to accept connections")
        if self.redis.poll() is not None:  # in a new folder, so it has lost its queues
            folder = self.folder / f"redis-after-{self.redis.pid}"
            self.redis = self._stack.enter_context(redis_server(folder, self.redis.port))
        if self.seaweed.poll() is not None:
            self.seaweed = self._stack.enter_context(
                Seaweed(self.seaweed.folder, self.seaweed.ports)
            )
            self.seaweed.wait_until_writable()
        if self.api.process.poll() is not None:
            self.api = self._serve("api", self._port)
        self.workers = {name: p for name, p in self.workers.items() if p.poll() is None}
        while len(self.workers) < workers:
            self._start_worker()
        until(lambda: self.online() == set(self.workers))

    def _start_worker(self):
        name = f"w{len(list(self.folder.glob('w*.log')))}"
        env = environment(
            url=self.api.url,
            token=WORKER_TOKEN,
            broker_url=self.redis.url,
            worker_name=name,
            lock_dir=self.folder / name,
            log_format="json",
        )
        command = [*CIPHERLAB, "worker", "--engine", "reference"]
        process = Process(command, self.folder / f"{name}.log", env)
        self.workers[name] = self._stack.enter_context(process)

    def online(self):
        return {
            worker["name"] for worker in self.other.get("/workers")["items"] if worker["online"]
        }

    def kill_postgres(self):
        family = [self.postgres.pid, *descendants(self.postgres.pid)]
        for pid in family:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
        self.postgres.wait()
        until(lambda: not any(map(is_running, family)))


@contextmanager
def running_cluster(folder):
    with ExitStack() as stack:
        yield Cluster(folder, stack)


def follow(service, job_id):
    """Every event, as a client that reconnects with the last id it saw gets them."""
    last, ended = 0, False
    while not ended:
        until(lambda: _answers(service))
        with suppress(httpx.TransportError):
            for event in service.events(job_id, after=last):
                last, ended = (
                    event["id"],
                    event.get("state") in {"succeeded", "failed", "cancelled"},
                )
                yield event


def _answers(service):
    with suppress(httpx.TransportError):
        return service.api.get("/session").is_success
    return False
