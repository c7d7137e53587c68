from django.apps import AppConfig
from django.utils.module_loading import autodiscover_modules


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        # Each app's parts.py registers what it draws and stores, so this one names none.
        autodiscover_modules("parts")
