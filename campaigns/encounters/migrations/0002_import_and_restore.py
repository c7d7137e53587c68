import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("encounters", "0001_initial"),
    ]

    operations = [
        # A default is no part of the schema, and SQLite would copy the whole table for it.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    model_name="encounter",
                    name="created",
                    field=models.DateTimeField(default=django.utils.timezone.now),
                ),
            ]
        ),
    ]
