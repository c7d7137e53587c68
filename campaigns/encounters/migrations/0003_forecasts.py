import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import campaigns.models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_import_and_restore"),
        ("encounters", "0002_import_and_restore"),
    ]

    operations = [
        migrations.CreateModel(
            name="ForecastRun",
            fields=[
                (
                    "id",
                    models.CharField(
                        default=campaigns.models.new_id,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("subject", models.CharField(max_length=32)),
                ("against", models.TextField()),
                ("fights", models.PositiveIntegerField()),
                ("state", models.CharField(default="waiting", max_length=200)),
                ("result", models.JSONField(null=True)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("updated", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "campaign",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="forecasts",
                        to="campaigns.campaign",
                    ),
                ),
            ],
        ),
    ]
