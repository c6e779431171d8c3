"""The one engine that a process shares between its threads."""

import logging
from collections.abc import Iterable

from redaction import Engine, RephrainError
from redaction.models.runtime import Lazy

logger = logging.getLogger(__name__)

# Evaluations and studies use this one, so that their figures can be reproduced. It has neither the community's rules
# nor its language model.
shared_engine = Lazy(lambda: Engine().with_llm(None))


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
