from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Presence",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(help_text="Its machine and its process id.", max_length=300)),
                ("kind", models.CharField(choices=[("worker", "Worker"), ("sweeper", "Sweeper")], max_length=20)),
                (
                    "device",
                    models.CharField(
                        blank=True, help_text="Where a worker runs the models: cpu or cuda.", max_length=20
                    ),
                ),
                ("seen_at", models.DateTimeField()),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("name", "kind"), name="one_presence_a_process")],
            },
        ),
    ]
