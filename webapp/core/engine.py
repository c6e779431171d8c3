"""The one engine that a process shares between its threads."""

import threading
from functools import cache

from redaction import Engine

_creating = threading.Lock()
_create = cache(Engine)


def shared_engine() -> Engine:
    with _creating:
        return _create()


@cache
def prepared_engine() -> Engine:
    """The engine with its models loaded. A ModelError isn't cached, so the next call tries again."""
    engine = shared_engine()
    engine.prepare()
    return engine
