"""One-time links, which stand in for e-mail."""

import hashlib
import secrets
from datetime import timedelta

from django.db import transaction
from django.urls import reverse
from django.utils import timezone

from webapp.accounts.models import AccessLink, Purpose, User

LIFETIMES = {Purpose.SET_PASSWORD: timedelta(days=7), Purpose.SIGN_IN: timedelta(hours=12)}


@transaction.atomic
def issue_link(user: User, purpose: Purpose) -> str:
    """The path of a new link, which replaces the person's earlier one."""
    token = secrets.token_urlsafe(32)
    user.links.filter(purpose=purpose).delete()
    user.links.create(purpose=purpose, token_hash=_hash(token), expires_at=timezone.now() + LIFETIMES[purpose])
    return reverse(f"{purpose}_link", args=[token])


def find_link(token: str, purpose: Purpose) -> AccessLink | None:
    usable = AccessLink.objects.filter(purpose=purpose, expires_at__gt=timezone.now(), user__is_active=True)
    return usable.filter(token_hash=_hash(token)).select_related("user").first()


def spend_link(link: AccessLink) -> bool:
    """False if another request spent it first."""
    deleted, _ = AccessLink.objects.filter(pk=link.pk).delete()
    return deleted > 0


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
