"""The one engine that a process shares between its threads."""

import logging
from collections.abc import Iterable

from redaction import Engine, ModelError, RephrainError
from redaction.models.runtime import Lazy

logger = logging.getLogger(__name__)

# Evaluations and studies use this one, so that their figures can be reproduced. It has neither the community's rules
# nor its language model.
shared_engine = Lazy(lambda: Engine().with_llm(None))
_rewriting_problem = ""


def prepare_to_rewrite() -> None:
    """Loads the default system's models, and remembers why if that fails."""
    global _rewriting_problem
    try:
        shared_engine().prepare()
    except ModelError as error:
        _rewriting_problem = str(error)
        raise
    _rewriting_problem = ""


def rewriting_problem() -> str:
    """Why this process's last try to load them failed. Empty once one has succeeded."""
    return _rewriting_problem


def loading_problems(engine: Engine, systems: Iterable[str]) -> dict[str, str]:
    """Loads each system's models, and says why of each that can't be loaded, in words for the user."""
    problems = {}
    for name in systems:
        try:
            engine.prepare(name)
        except RephrainError as error:
            problems[name] = str(error)
        except Exception as error:
            logger.exception("The system %s could not be loaded.", name)
            problems[name] = f"Its models could not be loaded ({type(error).__name__}). The site's log says more."
    return problems
