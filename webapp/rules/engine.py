"""The shared engine with the community's rules."""

from redaction import Engine
from webapp.core.engine import prepare_to_rewrite, shared_engine
from webapp.llm.models import current_llm
from webapp.rules.current import CurrentEngine

_current = CurrentEngine()


def site_engine() -> Engine:
    """The engine for the community's own comments, with its rules as they stand. It costs one query."""
    return _current.of(shared_engine())


def prepared_engine() -> Engine:
    """The site's engine with its models loaded, and its language model. Only the first call that succeeds is slow."""
    prepare_to_rewrite()
    return site_engine().with_llm(current_llm())
