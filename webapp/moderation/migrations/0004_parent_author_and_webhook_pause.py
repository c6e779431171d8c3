from django.db import migrations, models

import webapp.core.fields


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0003_rank_not_english"),
    ]

    operations = [
        migrations.AddField(
            model_name="integrations",
            name="webhook_is_gone",
            field=models.BooleanField(default=False, help_text="It answered 410, so nothing is sent to it."),
        ),
        migrations.AddField(
            model_name="integrations",
            name="webhook_paused_until",
            field=models.DateTimeField(help_text="What its last Retry-After asked for.", null=True),
        ),
        migrations.AddField(
            model_name="item",
            name="parent_author_id",
            field=webapp.core.fields.AnyTextField(blank=True, default=""),
        ),
        migrations.AddField(
            model_name="item",
            name="reported",
            field=models.BooleanField(default=False, help_text="Whether a reader of the forum reported it."),
        ),
    ]
