"""The process that touches the hardware: `python -m cipherlab_worker.child`.

CUDA does not survive a fork and a faulting kernel poisons its process, so each job gets a new one.
"""

import os
import resource
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import ExitStack

from cipherlab.engines import probe
from cipherlab.errors import InputError
from cipherlab.protocol import Claim
from cipherlab.runner import run
from cipherlab.specs import BenchmarkSpec, parse_spec
from cipherlab_worker.messages import Finished, Message, Order, Probed


def _exit_with_parent() -> None:
    while os.read(sys.stdin.fileno(), 1):
        pass
    os._exit(1)


def _run(order: Order, claim: Claim) -> Iterator[Message]:
    spec = parse_spec(claim.spec | claim.secrets)
    if isinstance(spec, BenchmarkSpec) or not order.auto_allowed:
        spec = spec.model_copy(update={"engine": claim.engine})
    with ExitStack() as stack:
        source = sink = None
        if order.source_fd is not None:
            source = stack.enter_context(os.fdopen(order.source_fd, "rb"))
        if order.sink_fd is not None:
            sink = stack.enter_context(os.fdopen(order.sink_fd, "r+b"))
        yield from run(spec, source=source, sink=sink, device=order.device, skip=set(claim.skip))


def _messages(order: Order) -> Iterator[Message]:
    if order.claim is None:
        yield Probed(engines=tuple(probe(order.device)))
        return
    try:
        yield from _run(order, order.claim)
    except InputError as error:
        yield Finished(error=str(error))
    except Exception as error:
        sys.stderr.write(_redact(traceback.format_exc(), order.claim))
        yield Finished(error=_redact(f"{type(error).__name__}: {error}", order.claim))
    else:
        yield Finished()


def _redact(text: str, claim: Claim) -> str:
    """Our own errors never quote a key; another library's might."""
    for secret in filter(None, claim.secrets.values()):
        text = text.replace(secret, "[secret]")
    return text


def main() -> None:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core file would hold the key
    channel = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # what libraries print is not a message
    line = sys.stdin.buffer.readline()
    if not line.endswith(b"\n"):
        return
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    for message in _messages(Order.model_validate_json(line)):
        channel.write(message.model_dump_json().encode() + b"\n")
        channel.flush()


if __name__ == "__main__":
    main()
