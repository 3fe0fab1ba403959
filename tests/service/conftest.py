import functools
from contextlib import ExitStack

import pytest

from support.processes import redis_server
from support.scripted_worker import ScriptedWorker
from support.service import serving


@pytest.fixture(scope="module", params=["embedded", "redis"])
def shared_service(request, tmp_path_factory):
    with ExitStack() as stack:

        @functools.cache
        def start():
            folder, url = tmp_path_factory.mktemp(request.param), None
            if request.param == "redis":
                url = stack.enter_context(redis_server(folder / "redis")).url
            return stack.enter_context(serving(folder, broker_url=url))

        yield start


@pytest.fixture
def service(shared_service):
    """A server with its local worker, on each broker. It is shared until a test stops it."""
    if shared_service().process.poll() is not None:
        shared_service.cache_clear()
    return shared_service()


@pytest.fixture(scope="session")
def bare(tmp_path_factory):
    """A server with no worker."""
    settings = {"max_file_bytes": 1 << 20, "lease_seconds": 600, "republish_seconds": 600}
    with serving(tmp_path_factory.mktemp("bare"), worker=False, **settings) as service:
        yield service


@pytest.fixture
def scripted(bare):
    with ScriptedWorker(bare) as worker:
        yield worker
