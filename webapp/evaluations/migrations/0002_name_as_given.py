from django.db import migrations

import webapp.core.fields


class Migration(migrations.Migration):
    dependencies = [("evaluations", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="evaluation",
            name="name",
            field=webapp.core.fields.AnyTextField(help_text="As it was given, or else where its comments came from."),
        ),
    ]
