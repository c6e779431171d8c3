"""A short name for the models and word lists behind a result."""

import hashlib
from pathlib import Path

from redaction.config import ASSETS, Config


def models_fingerprint(config: Config) -> str:
    """It goes by the files' contents, so that two machines agree. A Hugging Face model counts by its name."""
    digest = hashlib.sha256()
    for name in (config.detector, config.rewriter, config.judge, ASSETS / "lexicon"):
        if not Path(name).is_dir():
            digest.update(str(name).encode())
        for path in sorted(Path(name).glob("[!.]*")):
            if path.is_file() and path.suffix != ".md":
                with path.open("rb") as file:
                    digest.update(path.name.encode() + hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()[:12]
