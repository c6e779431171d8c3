import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from tests.webapp.batches.test_exports import export
from tests.webapp.factories import rewritten
from webapp.batches.models import Batch, findings_of
from webapp.jobs import turns

FIRST = ("batches", "0001_initial")


@pytest.mark.django_db(transaction=True)
def test_a_batch_from_before_the_choice_of_systems_opens_and_carries_on(web):
    result = rewritten()
    checked = {"text": result.text, "outcome": "rewritten", "findings": findings_of(result)}
    try:
        old = MigrationExecutor(connection).migrate([FIRST]).apps
        batch = old.get_model("batches", "Batch").objects.create(
            state="running", total=3, columns=["text"], text_column="text"
        )
        batch.comments.create(position=1, decision="accepted", accepted_text=result.rewrite, **checked)
        batch.comments.create(position=2, **checked)
        batch.comments.create(position=3, text="Hello")
    finally:
        call_command("migrate", verbosity=0)

    batch = Batch.objects.get()
    assert "1 more rewrite" in web.get(batch.get_absolute_url()).text
    assert [(row["rephrain_final_text"], row["rephrain_final_system"]) for row in export(web, batch, "jsonl")] == [
        (result.rewrite, "auto"),
        (None, None),
        (None, None),
    ]
    assert turns.next_turn(turns.AUTO) == [batch]


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", "batches", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out
