import csv
import io
import json
from dataclasses import replace

from django.urls import reverse

from tests.webapp.factories import downloaded, finished_batch, rewritten
from tests.webapp.moderation.factories import decide, queued, reopen
from webapp.batches import decisions
from webapp.batches.models import Decision


def export(web, file_format):
    return downloaded(web.get(reverse("export_pairs", args=[file_format]))).decode("utf-8-sig")


def test_pairs_are_the_standing_rewrites_of_the_queue_and_of_batches(web, moderator):
    batch = finished_batch(moderator, replace(rewritten("A damn tram"), made_with={"rules": "4", "models": "abc"}))
    decisions.decide(batch.comments.get(), moderator, Decision.ACCEPTED, seen_version=1, text="A tram", system="auto")
    edited, unchanged, undone, rejected = (queued(forum_id=str(number)) for number in range(4))
    decide(edited, Decision.EDITED, "It is late")
    decide(unchanged, Decision.EDITED, unchanged.comment.text)
    decide(undone, Decision.EDITED, "Undone")
    reopen(undone)
    decide(rejected)
    rows = [json.loads(line) for line in export(web, "jsonl").splitlines()]
    assert [[row[name] for name in ("text", "rewrite", "decision", "rules", "models", "origin")] for row in rows] == [
        ["A damn tram", "A tram", "accepted", "4", "abc", f"batch {batch.pk}"],
        ["This damn bus is late", "It is late", "edited", None, None, "queue item 1"],
    ]


def test_a_formula_stays_text_in_a_spreadsheet(web):
    decide(queued(rewritten("=1+1 damn it")), Decision.EDITED, "@SUM(1)")
    (row,) = csv.DictReader(io.StringIO(export(web, "csv")))
    assert (row["text"], row["rewrite"]) == ("'=1+1 damn it", "'@SUM(1)")
