from django.db import models

from campaigns.models import Campaign, new_id


class Encounter(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    running = models.BooleanField(default=True)
    # The fight, with its monsters inside.
    document = models.JSONField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(running=True), name="one_running_fight"
            ),
        )

    def __str__(self) -> str:
        return self.id
