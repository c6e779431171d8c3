"""The Perspective-compatible endpoint, through Google's own client."""

import httplib2
import pytest
from googleapiclient import discovery
from googleapiclient.errors import HttpError

from tests.webapp.api.calls import RUDE

ASKED = {"comment": {"text": RUDE}, "requestedAttributes": {"TOXICITY": {}}, "doNotStore": True}


def connect(site, key):
    return discovery.build(
        "commentanalyzer",
        "v1alpha1",
        developerKey=key,
        discoveryServiceUrl=f"{site.address}/$discovery/rest?version=v1alpha1",
        static_discovery=False,
        http=httplib2.Http(proxy_info=None),
    )


@pytest.fixture
def comments(site):
    with connect(site, site.key) as client:
        yield client.comments()


def test_a_reply_has_perspectives_shape(comments):
    reply = comments.analyze(body={**ASKED, "clientToken": "c7"}).execute()
    score = {"value": pytest.approx(0.9, abs=0.1), "type": "PROBABILITY"}
    whole = {"begin": 0, "end": len(RUDE), "score": score}
    assert reply == {
        "attributeScores": {"TOXICITY": {"spanScores": [whole], "summaryScore": score}},
        "languages": ["en"],
        "detectedLanguages": ["en"],
        "clientToken": "c7",
    }


def test_spans_are_sentences_in_utf_16_units(comments):
    sentences = ["Thanks 😀😀 for the help.", f"{RUDE}."]
    text = " ".join(sentences)
    reply = comments.analyze(body={**ASKED, "comment": {"text": text}, "spanAnnotations": True}).execute()
    toxicity, units = reply["attributeScores"]["TOXICITY"], text.encode("utf-16-le")
    thanks, rude = toxicity["spanScores"]
    assert [units[2 * span["begin"] : 2 * span["end"]].decode("utf-16-le") for span in (thanks, rude)] == sentences
    assert thanks["score"]["value"] < 0.5 < rude["score"]["value"] == toxicity["summaryScore"]["value"]


def test_scores_under_the_threshold_and_dropped_attributes_are_left_out(comments):
    body = {
        **ASKED,
        "comment": {"text": f"Thanks for the help. {RUDE}."},
        "requestedAttributes": {name: {"scoreThreshold": 0.5} for name in ("TOXICITY", "THREAT", "SPAM")},
        "spanAnnotations": True,
        "dropUnsupportedAttributes": True,
    }
    ((name, scores),) = comments.analyze(body=body).execute()["attributeScores"].items()
    assert (name, [span["begin"] for span in scores["spanScores"]]) == ("TOXICITY", [21])


@pytest.mark.parametrize(
    ("change", "error_type", "message"),
    [
        ({"comment": {"text": ""}}, "COMMENT_EMPTY", "Comment must be non-empty."),
        ({"comment": {"text": "é" * 10_241}}, "COMMENT_TOO_LONG", "Comment text too long."),
        ({"requestedAttributes": {}}, "NO_REQUESTED_ATTRIBUTES", "Missing requested_attributes"),
        ({"languages": ["de"]}, "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE", "Attribute TOXICITY does not support"),
        ({"requestedAttributes": {"SPAM": {}}}, "INVALID_REQUEST", "Unknown requested attribute: SPAM"),
        ({"requestedAttributes": {"THREAT": {"scoreType": "RAW"}}}, "INVALID_REQUEST", "Requested score type RAW"),
    ],
)
def test_errors(comments, change, error_type, message):
    with pytest.raises(HttpError) as raised:
        comments.analyze(body=ASKED | change).execute()
    assert (raised.value.status_code, raised.value.error_details[0]["errorType"]) == (400, error_type)
    assert raised.value.reason.startswith(message)


def test_a_batch_whose_bad_parts_fail_alone(site):
    answers = {}

    def keep(name, reply, error):
        answers[name] = error.reason if error else reply

    # The client folds a long id over two lines, and quotes an odd one.
    long_name = f"é\r\n + <{'long' * 30}>"
    usual = "TOXICITY@6 SEVERE_TOXICITY IDENTITY_ATTACK INSULT_EXPERIMENTAL PROFANITY THREAT SEXUALLY_EXPLICIT".split()
    body = {**ASKED, "requestedAttributes": {name: {} for name in usual}, "clientToken": "😀\r\n\r\n--"}
    with connect(site, site.key) as client, connect(site, "wrong") as stranger:
        batch = client.new_batch_http_request(keep)
        batch.add(client.comments().analyze(body={**ASKED, "comment": {"text": ""}}), request_id="empty")
        batch.add(stranger.comments().analyze(body=ASKED), request_id="stranger")
        batch.add(client.comments().analyze(body=body), request_id=long_name)
        feedback = {"comment": {"text": RUDE}, "attributeScores": {"INSULT": {}}}
        batch.add(client.comments().suggestscore(body=feedback), request_id="feedback")
        batch.execute()
        alone = client.comments().analyze(body=body).execute()
    assert list(alone["attributeScores"]) == usual
    assert answers == {
        "empty": "Comment must be non-empty.",
        "stranger": "API key not valid. Please pass a valid API key.",
        long_name: alone,
        "feedback": {},
    }


def test_a_wrong_key(site):
    with connect(site, "wrong") as client, pytest.raises(HttpError, match="API_KEY_INVALID"):
        client.comments().analyze(body=ASKED).execute()


def test_suggesting_a_score(comments):
    scores = {"TOXICITY": {"summaryScore": {"value": 0}}}
    body = {"comment": {"text": RUDE}, "attributeScores": scores, "clientToken": "c7"}
    assert comments.suggestscore(body=body).execute() == {"clientToken": "c7"}
