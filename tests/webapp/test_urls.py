"""Every route, as every role and as nobody. A route that isn't listed here fails the test."""

import asyncio

import pytest
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from tests.annotation.factories import make_judge, open_study
from tests.webapp.evaluations.factories import started, worked_through
from tests.webapp.factories import finished_batch, make_user, rewritten
from tests.webapp.sockets import connect
from webapp import sockets
from webapp.accounts.roles import Role

NOBODY = "nobody"
ADMIN = {"admin"}
RESEARCH = {"admin", "researcher"}
TEAM = {"admin", "moderator", "researcher"}
SIGNED_IN = TEAM | {"annotator"}
ANYONE = SIGNED_IN | {NOBODY}
# No role makes someone a judge.
ONLY_ITS_JUDGES = set()

# The name, what the address holds, the methods, and who may use it.
ROUTES = {
    "healthz": ("", "get", ANYONE),
    "sign_in": ("", "get post", ANYONE),
    "sign_in_link": ("token", "get", ANYONE),
    "set_password_link": ("token", "get post", ANYONE),
    "home": ("", "get", SIGNED_IN),
    "account": ("", "get post", SIGNED_IN),
    "people": ("", "get post", ADMIN),
    "change_role": ("person", "post", ADMIN),
    "password_link": ("person", "post", ADMIN),
    "deactivate": ("person", "post", ADMIN),
    "reactivate": ("person", "post", ADMIN),
    "batches": ("", "get", TEAM),
    "paste": ("", "get post", TEAM),
    "upload": ("", "get post", TEAM),
    "batch": ("batch", "get", TEAM),
    "choose_column": ("batch", "get post", TEAM),
    "batch_updates": ("batch", "get", TEAM),
    "cancel_batch": ("batch", "post", TEAM),
    "resume_batch": ("batch", "post", TEAM),
    "export_batch": ("batch format", "get", TEAM),
    "decide": ("batch position", "post", TEAM),
    "undo": ("batch position", "post", TEAM),
    "recheck": ("batch position", "post", TEAM),
    "steps": ("batch position", "get", TEAM),
    "delete_batch": ("batch", "get post", TEAM),
    "evaluations": ("", "get", RESEARCH),
    "new_evaluation": ("", "get post", RESEARCH),
    "evaluation": ("evaluation", "get", RESEARCH),
    "evaluation_progress": ("evaluation", "get", RESEARCH),
    "export_scores": ("evaluation format", "get", RESEARCH),
    "export_outputs": ("evaluation format", "get", RESEARCH),
    "change_baseline": ("evaluation", "post", RESEARCH),
    "cancel_evaluation": ("evaluation", "post", RESEARCH),
    "resume_evaluation": ("evaluation", "post", RESEARCH),
    "delete_evaluation": ("evaluation", "get post", RESEARCH),
    "studies": ("", "get", RESEARCH),
    "new_study": ("", "get post", RESEARCH),
    "study": ("study", "get", RESEARCH),
    "study_updates": ("study", "get", RESEARCH),
    "study_exports": ("study", "get", RESEARCH),
    "export_study": ("study export", "get", RESEARCH),
    "study_design": ("study", "get post", RESEARCH),
    "study_rubric": ("study", "get post", RESEARCH),
    "study_items": ("study", "get", RESEARCH),
    "move_study": ("study", "get post", RESEARCH),
    "study_judges": ("study", "get post", RESEARCH),
    "add_judge": ("study", "post", RESEARCH),
    "study_judge": ("study position", "get post", RESEARCH),
    "revoke_invitation": ("study invitation", "post", RESEARCH),
    "preview": ("study", "get", RESEARCH),
    "preview_guide": ("study", "get", RESEARCH),
    "preview_practice": ("study position", "get", RESEARCH),
    "preview_begin": ("study", "post", RESEARCH),
    "preview_item": ("study position", "get", RESEARCH),
    "my_studies": ("", "get", SIGNED_IN),
    "join_study": ("token", "get post", ANYONE),
    "resume_judging": ("token", "get", ANYONE),
    "rate": ("study", "get", ONLY_ITS_JUDGES),
    "consent": ("study", "get post", ONLY_ITS_JUDGES),
    "guide": ("study", "get", ONLY_ITS_JUDGES),
    "practice": ("study position", "get", ONLY_ITS_JUDGES),
    "begin_rating": ("study", "post", ONLY_ITS_JUDGES),
    "own_ratings": ("study", "get", ONLY_ITS_JUDGES),
    "rate_item": ("study position", "get post", ONLY_ITS_JUDGES),
    "stop_rating": ("study", "get post", ONLY_ITS_JUDGES),
    "withdraw": ("study", "get post", ONLY_ITS_JUDGES),
    "delete_study": ("study", "get post", RESEARCH),
    "sign_out": ("", "post", SIGNED_IN),
}
SOCKETS = {"batch_socket": ("/ws/batches/{}/", TEAM), "unknown_socket": ("/ws/elsewhere/{}/", set())}


def names(patterns):
    for pattern in patterns:
        yield from names(pattern.url_patterns) if isinstance(pattern, URLResolver) else [pattern.name]


def is_refused(response):
    is_sent_to_sign_in = response.status_code == 302 and "?next=" in response.url
    return response.status_code == 403 or is_sent_to_sign_in


@pytest.fixture(params=sorted(ANYONE))
def visit(request, db, signed_in):
    """A role, a browser in that role, and a batch that is the visitor's own."""
    user = None if request.param == NOBODY else make_user(Role(request.param))
    return request.param, signed_in(user) if user else Client(), finished_batch(user, rewritten())


def test_every_route_is_listed():
    assert sorted(names(get_resolver().url_patterns)) == sorted(ROUTES)
    assert sorted(names(sockets.routes)) == sorted(SOCKETS)


def test_each_page_admits_only_its_roles(visit):
    role, client, batch = visit
    person = make_user(Role.ANNOTATOR, "someone")
    values = {"token": "unknown", "person": person.pk, "batch": batch.pk, "format": "csv", "position": 1}
    values["evaluation"] = worked_through(started(batch.created_by)).pk
    study = open_study(batch.created_by)
    values |= {"study": study.pk, "export": "ratings.csv", "invitation": make_judge(study).invitation_id}
    for name, (parts, methods, admitted) in ROUTES.items():
        for method in methods.split():
            response = getattr(client, method)(reverse(name, args=[values[part] for part in parts.split()]))
            assert response.status_code not in (404, 405), (name, method)
            assert is_refused(response) == (role not in admitted), (name, method)


@pytest.mark.django_db(transaction=True)
def test_each_socket_admits_only_its_roles(visit):
    role, client, batch = visit

    async def is_accepted(path):
        async with connect(client, path) as socket:
            return socket.is_accepted

    for path, admitted in SOCKETS.values():
        assert asyncio.run(is_accepted(path.format(batch.pk))) == (role in admitted)


@pytest.mark.parametrize("name", ["cancel_batch", "resume_batch", "delete_batch", "choose_column"])
def test_only_its_owner_or_an_admin_manages_a_batch(name, web, admin, signed_in):
    url = reverse(name, args=[finished_batch(make_user(Role.RESEARCHER), rewritten()).pk])
    assert web.post(url).status_code == 403
    assert signed_in(admin).post(url).status_code in (204, 302)


def test_a_signed_out_script_gets_401_and_no_page(client, db):
    assert client.get(reverse("batch_updates", args=[1]), headers={"HX-Request": "true"}).status_code == 401


@pytest.mark.parametrize("number", [7, 10**30])
def test_what_does_not_exist_is_404(web, number):
    assert web.get(reverse("batch", args=[number])).status_code == 404
    assert web.post(reverse("decide", args=[number, 1])).status_code == 404


@pytest.mark.parametrize(("role", "words"), [(Role.ANNOTATOR, "Nothing to rate"), (Role.RESEARCHER, "Paste one")])
def test_the_first_page_suits_the_role(db, signed_in, role, words):
    assert words in signed_in(make_user(role)).get("/", follow=True).text


def test_an_unknown_address_and_a_stale_form_are_explained(db):
    assert "REPHRAIN_URL" in Client().get("/", headers={"Host": "elsewhere.example.org"}).text
    assert "That form has expired" in Client(enforce_csrf_checks=True).post(reverse("sign_in")).text


def test_healthz(client, db):
    assert client.get("/healthz").json() == {"status": "ok"}
