import pytest
from django.urls import reverse

from tests.webapp.factories import make_user
from webapp.accounts import services
from webapp.accounts.roles import Role


@pytest.mark.parametrize("route", ["change_role", "deactivate"])
def test_the_last_admin_stays_even_if_another_is_invited(admin, signed_in, route):
    services.invite("invited", Role.ADMIN)
    response = signed_in(admin).post(reverse(route, args=[admin.pk]), {"role": "moderator"}, follow=True)
    admin.refresh_from_db()
    assert "the only admin" in response.text
    assert admin.is_admin
    assert admin.is_active


def test_an_admin_can_step_down_once_another_has_signed_in(admin, signed_in):
    signed_in(make_user(Role.ADMIN, "second"))
    client = signed_in(admin)
    client.post(reverse("change_role", args=[admin.pk]), {"role": "moderator"})
    assert client.get(reverse("people")).status_code == 403


def test_deactivation_ends_sessions_for_good(moderator, web):
    services.deactivate(moderator)
    services.reactivate(moderator)
    assert web.get("/").status_code == 302


def test_the_local_admin_is_made_once_and_takes_over_no_account(db):
    make_user(Role.ANNOTATOR, "admin")
    admin = services.local_admin()
    assert (admin.username, admin.role, admin.has_usable_password()) == ("admin2", Role.ADMIN, False)
    assert services.local_admin() == admin
