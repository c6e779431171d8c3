from django.apps.registry import Apps
from django.db import migrations

ABOVE_THE_CLEAN = 9_999


def rank_above_the_clean(apps: Apps, schema_editor: object) -> None:
    items = apps.get_model("moderation", "Item").objects
    items.filter(state="waiting", comment__outcome="not_english").update(rank=ABOVE_THE_CLEAN)


class Migration(migrations.Migration):
    dependencies = [
        ("batches", "0003_not_english"),
        ("moderation", "0002_policy"),
    ]

    operations = [
        migrations.RunPython(rank_above_the_clean, migrations.RunPython.noop),
    ]
