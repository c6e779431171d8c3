"""Links that let judges in. Each is a stored key, signed, so a copy of the database alone lets nobody in."""

from datetime import timedelta
from urllib.parse import urlencode

from django.core.signing import BadSignature, Signer, TimestampSigner
from django.urls import reverse

from annotation.models import Invitation, Judge

PERSONAL_LIFETIME = timedelta(days=30)
PROLIFIC_PARAMETERS = ("PROLIFIC_PID", "STUDY_ID", "SESSION_ID")
PROLIFIC_COMPLETION = "https://app.prolific.com/submissions/complete"


def invitation_path(invitation: Invitation) -> str:
    path = reverse("join_study", args=[_invitations().sign(invitation.key.hex)])
    if not invitation.completion_code:
        return path
    # Prolific fills these in for each participant.
    return f"{path}?" + "&".join(f"{name}={{{{%{name}%}}}}" for name in PROLIFIC_PARAMETERS)


def find_invitation(token: str) -> Invitation | None:
    """Even if it has expired or been revoked."""
    try:
        return Invitation.objects.select_related("study").filter(key=_invitations().unsign(token)).first()
    except BadSignature:
        return None


def personal_path(judge: Judge) -> str:
    return reverse("resume_judging", args=[_judges().sign(judge.key.hex)])


def find_judge(token: str) -> Judge | None:
    try:
        return Judge.objects.filter(key=_judges().unsign(token, max_age=PERSONAL_LIFETIME)).first()
    except BadSignature:
        return None


def completion_url(judge: Judge) -> str | None:
    code = judge.invitation.completion_code if judge.invitation else ""
    return f"{PROLIFIC_COMPLETION}?{urlencode({'cc': code})}" if code else None


def _invitations() -> Signer:
    return Signer(salt="annotation.invitation", sep=".")


def _judges() -> TimestampSigner:
    return TimestampSigner(salt="annotation.judge", sep=".")
