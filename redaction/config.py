"""The engine's settings."""

from __future__ import annotations

import os
from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_cache_path

from redaction.errors import ConfigError

ASSETS = Path(__file__).parent / "assets"
DEVICES = ("auto", "cpu", "cuda")


@dataclass(frozen=True)
class Config:
    """A model is a Hugging Face name or a folder. Each field can be set as `REPHRAIN_<FIELD>`: see `from_env`."""

    device: str = "auto"
    max_comment_chars: int = 40_000
    cache: Path = field(default_factory=lambda: user_cache_path("rephrain"))
    base_models: Path | None = None
    detector: str = str(ASSETS / "detector")
    rewriter: str = str(ASSETS / "rewriter")
    meaning_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    fluency_model: str = "distilbert/distilgpt2"

    def __post_init__(self) -> None:
        if self.device not in DEVICES:
            raise ConfigError(f"REPHRAIN_DEVICE must be one of {', '.join(DEVICES)}, not {self.device!r}.")
        if self.max_comment_chars < 1:
            raise ConfigError("REPHRAIN_MAX_COMMENT_CHARS must be 1 or more.")

    @classmethod
    def from_env(cls) -> Config:
        """The defaults, overridden by whichever `REPHRAIN_*` variables are set."""
        settings = {}
        for name, parse in _PARSERS.items():
            variable = f"REPHRAIN_{name.upper()}"
            if value := os.environ.get(variable, "").strip():
                try:
                    settings[name] = parse(value)
                except ValueError:
                    raise ConfigError(f"{variable} must be a whole number, not {value!r}.") from None
        return cls(**settings)


_PARSERS: dict[str, type] = {
    "device": str,
    "max_comment_chars": int,
    "cache": Path,
    "base_models": Path,
    "detector": str,
    "rewriter": str,
    "meaning_model": str,
    "fluency_model": str,
}
