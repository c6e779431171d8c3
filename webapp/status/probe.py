"""Asking a server that may be frozen."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from django.db import connection

Answer = TypeVar("Answer")


class Probe(Generic[Answer]):
    """Asks in a thread, so that a caller can give up. Callers share a question, so threads never pile up."""

    def __init__(self, question: Callable[[], Answer]) -> None:
        self._question = question
        self._lock = threading.Lock()
        self._latest: Future[Answer] | None = None

    def ask(self) -> Future[Answer]:
        with self._lock:
            if self._latest is None or self._latest.done():
                self._latest = Future()
                threading.Thread(target=self._answer, args=[self._latest], name="rephrain-probe", daemon=True).start()
            return self._latest

    def _answer(self, future: Future[Answer]) -> None:
        try:
            future.set_result(self._question())
        except Exception as error:
            future.set_exception(error)
        finally:
            connection.close()
