"""The one engine that a process shares between its threads."""

from redaction import Engine
from redaction.models.runtime import Lazy

shared_engine = Lazy(Engine)


def prepared_engine() -> Engine:
    """The engine with its models loaded. Only the first call that succeeds takes time."""
    engine = shared_engine()
    engine.prepare()
    return engine
