"""The weights that the shipped adapters, the recipes and the published figures depend on."""

import hashlib
from pathlib import Path
from typing import NamedTuple

WEIGHTS = "model.safetensors"


class Pin(NamedTuple):
    revision: str
    """A commit on Hugging Face that has the weights."""
    sha256: str

    def matches(self, folder: Path) -> bool:
        if not (folder / WEIGHTS).is_file():
            return False
        with (folder / WEIGHTS).open("rb") as weights:
            return hashlib.file_digest(weights, "sha256").hexdigest() == self.sha256


# A converted folder's name doesn't include its pin. To change a checksum, also raise the format in `store`.
PINS = {
    "cross-encoder/nli-MiniLM2-L6-H768": Pin(
        "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d", "ec9c5b6a08b60d7a01b465c7ed44b496244dfd1bed3274c95875a74cea89ab35"
    ),
    "facebook/bart-base": Pin(
        "aadd2ab0ae0c8268c7c9693540e9904811f36177", "1bd3ac8e5b3ac71c77cf18fbcd8b113e0bfceced94c5cfbbb9a2b4bb4781190b"
    ),
    "FacebookAI/roberta-base": Pin(
        "e2da8e2f811d1448a5b465c236feacd80ffbac7b", "5bde1d28afb363d0103324efeb5afc8b2b397fe5e04beabb9b1ef355255ade81"
    ),
    "google-t5/t5-small": Pin(
        "df1b051c49625cf57a3d0d8d3863ed4d13564fe4", "bd944e5f1b3ad9b70dd9d00010a517059e19265671076b8b0a4a58d9491842bc"
    ),
    "intfloat/e5-small-v2": Pin(
        "ffb93f3bd4047442299a41ebb6fa998a38507c52", "45bfa60070649aae2244fbc9d508537779b93b6f353c17b0f95ceccb1c5116c1"
    ),
    "openai-community/gpt2": Pin(
        "607a30d783dfa663caf39e06633721c8d4cfcd7e", "248dfc3911869ec493c76e65bf2fcf7f615828b0254c12b473182f0f81d3a707"
    ),
    "sentence-transformers/all-MiniLM-L6-v2": Pin(
        "1110a243fdf4706b3f48f1d95db1a4f5529b4d41", "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"
    ),
}
