import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0002_handouts_and_notes"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="epoch",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="campaign",
            name="withdrawn",
            field=models.DateTimeField(null=True),
        ),
        # A default is no part of the schema, and SQLite would copy the whole table for it.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="campaign",
                    name="created",
                    field=models.DateTimeField(default=django.utils.timezone.now),
                ),
                migrations.AlterField(
                    model_name="event",
                    name="at",
                    field=models.DateTimeField(default=django.utils.timezone.now),
                ),
                migrations.AlterField(
                    model_name="seat",
                    name="joined",
                    field=models.DateTimeField(default=django.utils.timezone.now),
                ),
            ]
        ),
    ]
