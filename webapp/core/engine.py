"""The one engine that a process shares between its threads."""

import threading
from functools import cache

from redaction import Engine

_creating = threading.Lock()
_create = cache(Engine)


def shared_engine() -> Engine:
    with _creating:
        return _create()


def prepared_engine() -> Engine:
    """The engine with its models loaded. Only the first call that succeeds takes time."""
    engine = shared_engine()
    engine.prepare()
    return engine
