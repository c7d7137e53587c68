"""Who may. Every view of a table begins with one of these."""

import re
from typing import NamedTuple

from django.core.exceptions import BadRequest, PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from campaigns import browsers, limits, queries
from campaigns.models import Campaign, Seat
from campaigns.outlook import Allowed
from campaigns.table import Viewer
from rules.creatures.creature import Creature
from rules.creatures.scene import Scene

_KEY = re.compile(r"[0-9a-f]{32}")


class Actor(NamedTuple):
    """Who is asking, and the one-time key of their submission."""

    campaign: Campaign
    seat: Seat
    browser: str
    key: str | None = None
    # They have seen a warning, and tapped "Do it anyway".
    anyway: bool = False
    # For links, where the DM is looking at the table as this seat.
    query: str = ""

    @property
    def viewer(self) -> Viewer:
        return Viewer.at(self.seat)

    @property
    def allowed(self) -> Allowed:
        return Allowed.at(self.campaign, dm=self.seat.is_dm)

    def running(self, scene: Scene, creature_id: str) -> Creature:
        """A creature that this actor may act for. A refusal tells a player nothing of it."""
        creature = scene[creature_id] if self.seat.is_dm else scene.creatures.get(creature_id)
        if creature is None or not self.viewer.runs(creature):
            raise PermissionDenied("You can act only for your own characters.")
        return creature


def seat_at(browser: str, campaign_id: str, playing: str) -> Seat | None:
    """The browser's own. A DM, who has every player's link anyway, may be `playing` another."""
    seat = queries.seat_of(browser, campaign_id)
    if seat and seat.is_dm and playing:
        return next((each for each in seat.campaign.players() if each.id == playing), None)
    return seat


def seat_or_404(request: HttpRequest, campaign_id: str) -> Actor:
    browser = browsers.browser_of(request)
    playing = request.headers.get("X-As") or request.GET.get("as", "")
    seat = seat_at(browser, campaign_id, playing)
    if seat is None or (campaign := queries.campaign(campaign_id)) is None:
        raise Http404
    if request.method == "POST":
        limits.count_an_action(seat.id)
    key = request.POST.get("key", "").lower() or None
    if key and not _KEY.fullmatch(key):
        raise BadRequest("A key is 32 hex digits.")
    return Actor(
        campaign, seat, browser, key, "anyway" in request.POST, playing and f"?as={seat.id}"
    )


def dm_or_403(request: HttpRequest, campaign_id: str) -> Actor:
    actor = seat_or_404(request, campaign_id)
    if not actor.seat.is_dm:
        raise PermissionDenied("Only the DM can do that.")
    return actor


def watcher_or_404(
    request: HttpRequest, campaign_id: str = "", token: str = ""
) -> tuple[Campaign, Viewer]:
    """A seat, or a screen by its token. That sets no cookie, so it can run beside a seat."""
    if token:
        return get_object_or_404(Campaign, screen=token), Viewer()
    actor = seat_or_404(request, campaign_id)
    return actor.campaign, actor.viewer
