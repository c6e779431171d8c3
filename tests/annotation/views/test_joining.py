from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from annotation.judging import links
from annotation.judging.answers import skip
from annotation.judging.membership import add_member, finish_practice, set_excluded
from annotation.judging.serving import serve
from annotation.models import Judge, State
from annotation.studies import lifecycle
from tests.annotation.factories import (
    CONSENT,
    browser_of,
    from_prolific,
    make_draft,
    make_invitation,
    make_judge,
    rate_all,
)
from tests.webapp.factories import make_user
from webapp.accounts.roles import Role
from webapp.accounts.services import deactivate


def test_only_consent_makes_a_judge_and_only_once(study, client):
    path = links.invitation_path(make_invitation(study))
    assert "Content warning" in client.get(path).text
    assert "Content warning" in client.post(path).text
    assert not Judge.objects.exists()
    for _ in range(2):
        assert "How to rate" in client.post(path, CONSENT, follow=True).text
    assert Judge.objects.get().consented_at


@pytest.mark.parametrize(
    ("details", "words"),
    [({"expires_at": timezone.now()}, "expired"), ({"is_revoked": True}, "revoked"), ({"places": 1}, "is taken")],
)
def test_a_spent_link_admits_nobody_new_but_keeps_its_judges(study, client, details, words):
    path = links.invitation_path(make_invitation(study))
    client.post(path, CONSENT)
    study.invitations.update(**details)
    refused = Client().post(path, CONSENT)
    assert (refused.status_code, words in refused.text, Judge.objects.count()) == (410, True, 1)
    assert client.get(path, follow=True).status_code == 200


def test_a_link_can_be_revoked_from_the_page(web, study, client):
    invitation = make_invitation(study)
    web.post(reverse("revoke_invitation", args=[study.pk, invitation.pk]))
    assert client.get(links.invitation_path(invitation)).status_code == 410


def test_a_draft_and_a_bare_key_admit_nobody(researcher, study, client):
    assert "not opened yet" in client.post(links.invitation_path(make_invitation(make_draft(researcher))), CONSENT).text
    assert client.get(reverse("join_study", args=[make_invitation(study).key.hex])).status_code == 410


def test_a_prolific_participant_is_one_judge_and_leaves_with_the_code(study, client):
    invitation = make_invitation(study, completion_code="C1A2", quota=2)
    assert client.get(links.invitation_path(invitation)).status_code == 400
    client.post(from_prolific(invitation), CONSENT)
    judge = Judge.objects.get(prolific_pid="p1", prolific_study="st1", prolific_session="s1")
    assert "C1A2" not in client.post(reverse("begin_rating", args=[study.pk]), follow=True).text
    rate_all(judge)
    assert "submissions/complete?cc=C1A2" in Client().get(from_prolific(invitation), follow=True).text
    assert "already taken part" in Client().post(from_prolific(invitation, session="s2"), CONSENT).text
    client.post(from_prolific(invitation, participant="p2"), CONSENT)
    assert Judge.objects.count() == 2


def test_withdrawing_leaves_nothing_that_names_the_judge(study, client):
    client.post(from_prolific(make_invitation(study, completion_code="C1A2")), CONSENT)
    link = client.get(reverse("stop_rating", args=[study.pk])).context["link"]
    assert "return your submission" in client.post(reverse("withdraw", args=[study.pk])).text
    assert list(Judge.objects.values_list("prolific_pid", "prolific_session", "has_withdrawn")) == [("", "", True)]
    assert (client.get(link).status_code, client.get(reverse("rate", args=[study.pk])).status_code) == (410, 403)


def test_a_personal_link_outlives_the_browser_and_then_expires(study, monkeypatch):
    client = browser_of(make_judge(study))
    link = client.post(reverse("stop_rating", args=[study.pk])).context["link"]
    assert client.get(reverse("rate", args=[study.pk])).status_code == 403
    assert "Item 1" in client.get(link, follow=True).text
    monkeypatch.setattr(links, "PERSONAL_LIFETIME", timedelta(seconds=-1))
    assert client.get(link).status_code == 410


def test_an_annotator_finds_their_studies_at_home_and_consents_first(web, study, signed_in):
    annotator = make_user(Role.ANNOTATOR)
    client = signed_in(annotator)
    web.post(reverse("add_judge", args=[study.pk]), {"person": annotator.pk})
    home = client.get("/", follow=True).text
    assert "up to 4 to go" in home
    assert study.name not in home
    assert "Content warning" in client.get(reverse("rate", args=[study.pk]), follow=True).text
    assert "How to rate" in client.post(reverse("consent", args=[study.pk]), CONSENT, follow=True).text


def test_deactivating_an_account_ends_its_personal_link(study):
    judge = add_member(study, make_user(Role.ANNOTATOR))
    client = browser_of(judge)
    deactivate(judge.user)
    assert client.get(reverse("consent", args=[study.pk])).status_code == 403


def exclude_and_withdraw(client, study):
    set_excluded(study.judges.get(), True)
    assert "You can't join again" in client.get(reverse("withdraw", args=[study.pk])).text
    client.post(reverse("withdraw", args=[study.pk]))


def test_an_excluded_participant_who_withdraws_stays_out_by_any_link(web, study, client):
    invitation = make_invitation(study, completion_code="C1A2")
    client.post(from_prolific(invitation, "participant1"), CONSENT)
    exclude_and_withdraw(client, study)
    assert "participant1" not in str(Judge.objects.values().get())
    for link in (invitation, make_invitation(study, completion_code="C3B4")):
        refused = Client().post(from_prolific(link, "participant1", "s2"), CONSENT)
        assert (refused.status_code, "join it again" in refused.text) == (410, True)
    assert Client().post(from_prolific(invitation, "participant2"), CONSENT).status_code == 302
    assert "1 judge withdrew (1 after being excluded)" in web.get(reverse("study_judges", args=[study.pk])).text


def test_an_excluded_account_that_withdraws_stays_out_until_the_researcher_adds_it(study, signed_in):
    annotator, path = make_user(Role.ANNOTATOR), links.invitation_path(make_invitation(study))
    client = signed_in(annotator)
    client.post(path, CONSENT)
    exclude_and_withdraw(client, study)
    assert client.post(path, CONSENT).status_code == 410
    add_member(study, annotator)
    assert "Go on as J2" in client.get(path).text


def test_an_excluded_judge_frees_no_place_by_withdrawing(web, study, client):
    path = links.invitation_path(make_invitation(study, places=1))
    client.post(path, CONSENT)
    exclude_and_withdraw(client, study)
    assert client.post(path, CONSENT).status_code == 410
    assert "1 of 1 joined" in web.get(reverse("study_judges", args=[study.pk])).text


def test_a_participant_in_good_standing_leaves_no_fingerprint_and_can_come_back(study, client):
    path = from_prolific(make_invitation(study, completion_code="C1A2"))
    client.post(path, CONSENT)
    client.post(reverse("withdraw", args=[study.pk]))
    assert (Judge.objects.get().fingerprint, client.post(path, CONSENT).status_code) == ("", 302)


def test_a_full_study_admits_nobody_until_it_needs_ratings_again(web, study, client):
    judges = [make_judge(study) for _ in range(3)]
    for judge in judges:
        rate_all(judge)
    path = from_prolific(make_invitation(study, completion_code="C1A2"))
    for refused in (client.get(path), client.post(path, CONSENT)):
        assert (refused.status_code, "is full" in refused.text, "return this" in refused.text) == (410, True, True)
    assert client.post(links.invitation_path(make_invitation(study)), CONSENT).status_code == 410
    assert "admit nobody new" in web.get(reverse("study_judges", args=[study.pk])).text
    set_excluded(judges[0], True)
    assert client.post(path, CONSENT).status_code == 302


@pytest.mark.parametrize("reason", ["filled", "held", "skipped", "closed", "excluded"])
def test_a_participant_who_rated_nothing_gets_no_code(study, client, reason):
    client.post(from_prolific(make_invitation(study, completion_code="C1A2")), CONSENT)
    finish_practice(judge := Judge.objects.get())
    match reason:
        case "filled":
            for _ in range(3):
                rate_all(make_judge(study))
        case "held":
            for _ in range(12):
                serve(make_judge(study))
        case "skipped":
            while shown := serve(judge):
                skip(judge, shown.position)
        case "closed":
            lifecycle.move(study, State.CLOSED)
        case "excluded":
            set_excluded(judge, True)
    page = client.get(reverse("rate", args=[study.pk])).text
    assert ("C1A2" in page, "return your submission" in page) == (False, True)
