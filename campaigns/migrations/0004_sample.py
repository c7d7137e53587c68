from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0003_import_and_restore"),
    ]

    operations = [
        migrations.AddField(
            model_name="campaign",
            name="sample",
            field=models.BooleanField(default=False),
        ),
    ]
