from django.apps.registry import Apps
from django.db import migrations, models


def set_apart(apps: Apps, schema_editor: object) -> None:
    """A clean comment's findings hold none of its words, so only the note can match."""
    comments = apps.get_model("batches", "Comment").objects
    comments.filter(outcome="clean", findings__contains='"not_english"').update(outcome="not_english")


def count_as_clean(apps: Apps, schema_editor: object) -> None:
    apps.get_model("batches", "Comment").objects.filter(outcome="not_english").update(outcome="clean")


class Migration(migrations.Migration):
    dependencies = [
        ("batches", "0002_compared_systems"),
    ]

    operations = [
        migrations.AlterField(
            model_name="comment",
            name="outcome",
            field=models.CharField(
                choices=[
                    ("pending", "Not checked yet"),
                    ("clean", "Clean"),
                    ("not_english", "Not fully checked"),
                    ("rewritten", "Rewrite ready"),
                    ("needs_human", "Needs a person"),
                ],
                default="pending",
                max_length=20,
            ),
        ),
        migrations.RunPython(set_apart, count_as_clean),
    ]
