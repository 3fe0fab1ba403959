"""Serving a crowd of requests with one trip to the database."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

Question = TypeVar("Question")
Answer = TypeVar("Answer")

_MAX_BATCH = 100


class Batcher(Generic[Question, Answer]):
    """The questions asked during one call of `answer` are put together to the next.

    So a lone question does not wait, and no answer is older than its question. `answer` has a
    thread of its own, so it never queues behind slow requests. An exception in the place of an
    answer is raised to whoever asked.
    """

    def __init__(self, answer: Callable[[list[Question]], Sequence[Answer | Exception]]) -> None:
        self._answer, self._thread = answer, ThreadPoolExecutor(1)
        self._waiting: list[tuple[Question, asyncio.Future[Answer | Exception]]] = []
        self._serving: asyncio.Task[None] | None = None

    async def ask(self, question: Question) -> Answer:
        future: asyncio.Future[Answer | Exception] = asyncio.Future()
        self._waiting.append((question, future))
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        answer = await asyncio.shield(future)
        if isinstance(answer, Exception):
            raise answer
        return answer

    async def _serve(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_MAX_BATCH], self._waiting[_MAX_BATCH:]
            try:
                work = self._thread.submit(self._answer, [question for question, _ in batch])
                answers = await asyncio.wrap_future(work)
            except Exception as error:
                answers = [error] * len(batch)
            for (_, future), answer in zip(batch, answers, strict=True):
                future.set_result(answer)
