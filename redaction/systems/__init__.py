"""The rewriting systems, by name."""

from collections.abc import Callable

from redaction.systems.auto.system import Auto
from redaction.systems.base import System, Toolkit

SYSTEMS: dict[str, Callable[[Toolkit], System]] = {
    Auto.name: Auto,
}
