"""What a community blocks and allows, and how strict it is."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Rules:
    version: str = ""
    """What results call these rules."""
