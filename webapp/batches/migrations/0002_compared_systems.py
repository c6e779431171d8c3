import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models

import webapp.batches.models
import webapp.core.fields


def credit_auto(apps: Apps, schema_editor: object) -> None:
    """Batches from before the choice of systems were all rewritten by `auto`."""
    apps.get_model("batches", "Comment").objects.filter(decision="accepted").update(accepted_system="auto")


class Migration(migrations.Migration):
    dependencies = [
        ("batches", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="batch",
            name="systems",
            field=webapp.core.fields.AnyJSONField(
                default=webapp.batches.models.default_systems,
                help_text="The names of the systems that rewrite its comments.",
            ),
        ),
        migrations.AddField(
            model_name="batch",
            name="unavailable",
            field=webapp.core.fields.AnyJSONField(
                default=dict, help_text="Why a system could not be loaded, for each that it goes without."
            ),
        ),
        migrations.AddField(
            model_name="comment",
            name="accepted_system",
            field=webapp.core.fields.AnyTextField(blank=True, help_text="The system that made the accepted text."),
        ),
        migrations.AddField(
            model_name="comment",
            name="by_system",
            field=webapp.core.fields.AnyJSONField(
                default=list, help_text="In a comparison, what each system made of it."
            ),
        ),
        migrations.CreateModel(
            name="Working",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("position", models.PositiveIntegerField()),
                ("system", webapp.core.fields.AnyTextField()),
                ("traces", webapp.core.fields.AnyJSONField()),
                (
                    "batch",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="workings",
                        to="batches.batch",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("batch", "position", "system"), name="one_working_a_system")
                ],
            },
        ),
        migrations.RunPython(credit_auto, migrations.RunPython.noop),
    ]
