import hmac
from collections.abc import Sequence


def is_signed(body: bytes, header: str, secrets: Sequence[str]) -> bool:
    """While a secret is being rotated, Coral signs with the old and the new, and either will do."""
    given = [part.strip().encode(errors="replace") for part in header.split(",")]
    expected = [f"sha256={hmac.digest(secret.encode(), body, 'sha256').hex()}".encode() for secret in secrets]
    return any(hmac.compare_digest(one, other) for one in given for other in expected)
