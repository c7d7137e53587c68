"""Taking a campaign away, deleting it, and asking whether the server is well."""

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns.access import dm_or_403, watcher_or_404
from campaigns.archive.exporting import exported
from campaigns.commands import deleting
from campaigns.fields import NameField
from campaigns.live import relay
from campaigns.models import Campaign
from campaigns.responses import download, fragment
from campaigns.transcript import transcript


@fragment
def export(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    return download(exported(campaign_id), dm.campaign.name, "json")


@fragment
def own_transcript(request: HttpRequest, **table: str) -> HttpResponse:
    campaign, viewer = watcher_or_404(request, **table)
    return download(transcript(campaign, viewer).encode(), f"{campaign.name} transcript", "txt")


@require_POST
def delete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    deleting.delete(dm, NameField().to_python(request.POST.get("name")))
    return redirect("home")


@fragment
def health(request: HttpRequest) -> HttpResponse:
    """Without Redis a process still serves, so that is no reason to take it out."""
    try:
        Campaign.objects.exists()
        database = "ok"
    except (DatabaseError, InterfaceError):
        database = "down"
    redis = "unused" if not settings.REDIS_URL else "ok" if relay.is_on() else "down"
    status = "down" if database == "down" else "degraded" if redis == "down" else "ok"
    found = {"status": status, "database": database, "redis": redis}
    return JsonResponse(found, status=503 if status == "down" else 200)
