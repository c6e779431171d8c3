import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse

from tests.webapp.factories import PASSWORD
from webapp.accounts.services import local_admin

NEW_PASSWORD = {"new_password1": "another good password", "new_password2": "another good password"}


def sign_in(client, username, password, **extra):
    return client.post(reverse("sign_in"), {"username": username, "password": password}, **extra)


def test_the_username_is_not_case_sensitive(client, moderator):
    assert sign_in(client, "Moderator", PASSWORD).url == "/"


def test_guessing_is_throttled_without_locking_out_other_places(client, moderator):
    for attempt in range(settings.AXES_FAILURE_LIMIT):
        sign_in(client, "MODERATOR" if attempt % 2 else "moderator", "wrong")
    refused = sign_in(client, "moderator", PASSWORD)
    assert refused.status_code == 429
    assert "Too many tries" in refused.text
    assert sign_in(client, "moderator", PASSWORD, REMOTE_ADDR="192.0.2.1").status_code == 302


@pytest.mark.parametrize("username", ["", "a\0b", "x" * 1000])
def test_an_odd_username_gets_the_form_back(client, db, username):
    assert sign_in(client, username, "anything").context["form"].errors


def test_the_local_admin_sets_a_password_without_an_old_one(db, signed_in):
    signed_in(local_admin()).post(reverse("account"), NEW_PASSWORD)
    assert sign_in(Client(), "admin", NEW_PASSWORD["new_password1"]).status_code == 302


def test_changing_a_password_needs_the_old_one_and_ends_other_sessions(web, moderator, signed_in):
    elsewhere = signed_in(moderator)
    assert "old_password" in web.post(reverse("account"), NEW_PASSWORD).context["form"].errors
    web.post(reverse("account"), NEW_PASSWORD | {"old_password": PASSWORD})
    assert web.get("/").status_code == 200
    assert elsewhere.get("/").status_code == 302
