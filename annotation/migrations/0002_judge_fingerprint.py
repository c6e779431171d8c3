from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("annotation", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="judge",
            name="fingerprint",
            field=models.CharField(
                blank=True,
                help_text="Of one who withdrew while excluded, so that they can't join again.",
                max_length=64,
            ),
        ),
    ]
