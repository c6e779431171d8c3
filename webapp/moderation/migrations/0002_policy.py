from django.db import migrations, models

import webapp.core.fields


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Policy",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("queues_other_languages", models.BooleanField(default=True)),
                (
                    "help_text",
                    webapp.core.fields.AnyTextField(
                        blank=True, help_text="For an author who is at risk. Empty for the default."
                    ),
                ),
            ],
        ),
    ]
