import pytest
from django.conf import settings
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.webapp.accounts.test_sign_in import NEW_PASSWORD, sign_in
from webapp.accounts.links import issue_link
from webapp.accounts.models import AccessLink, Purpose, User
from webapp.accounts.services import deactivate


def test_an_invitation_survives_being_opened_and_works_once(admin, signed_in, client):
    link = signed_in(admin).post(reverse("people"), {"username": "New", "role": "researcher"}).context["link"]
    assert "researcher" in Client().get(link).text
    assert client.post(link, {"new_password1": "short", "new_password2": "short"}).context["form"].errors
    assert client.post(link, NEW_PASSWORD, follow=True).context["user"] == User.objects.get(username="new")
    assert Client().post(link, NEW_PASSWORD).status_code == 410


def test_a_taken_username_is_refused_in_any_case(admin, signed_in):
    response = signed_in(admin).post(reverse("people"), {"username": "ADMIN", "role": "moderator"})
    assert "Someone already has this username" in response.text


def test_a_reset_ends_old_sessions_and_lifts_a_lockout(admin, moderator, web, signed_in):
    for _ in range(settings.AXES_FAILURE_LIMIT):
        sign_in(Client(), "moderator", "wrong")
    Client().post(signed_in(admin).post(reverse("password_link", args=[moderator.pk])).context["link"], NEW_PASSWORD)
    assert web.get("/").status_code == 302
    assert sign_in(Client(), "moderator", NEW_PASSWORD["new_password1"]).status_code == 302


def test_a_sign_in_link_works_once(client, db):
    link = call_command("sign_in_link").removeprefix("http://127.0.0.1:8000")
    assert client.get(link, follow=True).context["user"].is_admin
    assert Client().get(link).status_code == 410


@pytest.mark.parametrize(
    "spoil",
    [
        lambda user: user.links.update(expires_at=timezone.now()),
        lambda user: issue_link(user, Purpose.SIGN_IN),
        lambda user: user.links.update(purpose=Purpose.SET_PASSWORD),
        deactivate,
    ],
    ids=["expired", "replaced", "for another purpose", "deactivated"],
)
def test_a_spoilt_link_lets_nobody_in(client, moderator, spoil):
    link = issue_link(moderator, Purpose.SIGN_IN)
    spoil(moderator)
    assert client.get(link).status_code == 410


def test_the_token_is_not_stored(moderator):
    token = issue_link(moderator, Purpose.SIGN_IN).split("/")[-2]
    assert token not in str(list(AccessLink.objects.values()))


def test_the_commands_use_the_public_address_and_name_mistakes(db, settings):
    settings.PUBLIC_URL = "https://rephrain.example.org"
    assert call_command("invite", "new").startswith("https://rephrain.example.org/set-password/")
    with pytest.raises(CommandError, match="no spaces"):
        call_command("invite", "two words")
    with pytest.raises(CommandError, match="No active account"):
        call_command("sign_in_link", "stranger")
