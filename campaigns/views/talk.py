"""Chat, notes, pictures and evenings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_POST, require_safe

from campaigns import feed, pictures
from campaigns.access import dm_or_403, seat_or_404, watcher_or_404
from campaigns.commands import talk
from campaigns.fields import FormError
from campaigns.forms import CaptionForm, ChatForm, NoteForm
from campaigns.models import Event, Handout
from campaigns.records import Said
from campaigns.responses import dialog, done, form_view, posted


@require_POST
def say(request: HttpRequest, campaign_id: str) -> HttpResponse:
    talk.say(seat_or_404(request, campaign_id), **ChatForm.read(request))
    return done(request)


@form_view
def notes(request: HttpRequest, campaign_id: str, number: int | None = None) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    if request.method == "POST":
        talk.note(actor, **NoteForm.read(request))
        return done(request)
    # The DM's own screen lists just their private notes.
    only = {"secret": True, "body__kind": "chat"} if "private" in request.GET else {}
    before, viewer = number or actor.campaign.seq + 1, actor.viewer
    events, older = feed.entries_before(campaign_id, viewer, before, feed.PAGE, logged=True, **only)
    pins = [event for event in feed.pinned(campaign_id, viewer) if event.secret or not only]
    removed = [event for event in events if event.struck or event.body.get("message") == ""]
    rest = [event for event in reversed(events) if event not in pins + removed]
    mine = Event.objects.filter(campaign=campaign_id, seat=actor.seat, logged=True, amends=None)
    numbers = [event.number for event in pins + rest]
    own = set(numbers if viewer.dm else mine.filter(seq__in=numbers).values_list("seq", flat=True))
    rows = [
        (event.number, record, event.number in own and isinstance(record, Said))
        for event in ([] if number else pins) + rest
        for record in [feed.record_from(event.body)]
    ]
    template = "campaigns/notes.html" + "#page" * bool(number or request.GET)
    return dialog(request, actor, template, rows=rows, older=older, private=only, first=not number)


@form_view
def edit_note(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    record = talk.own_note(actor, number)
    if request.method != "POST":
        return dialog(request, actor, "campaigns/notes.html#edit", record=record, number=number)
    talk.change_note(actor, number, message=NoteForm.read(request)["message"])
    return done(request)


@require_POST
def pin_note(request: HttpRequest, campaign_id: str, number: int, pinned: bool) -> HttpResponse:
    talk.change_note(seat_or_404(request, campaign_id), number, pinned=pinned)
    return done(request)


@require_POST
def remove_note(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    talk.remove_note(seat_or_404(request, campaign_id), number)
    return done(request)


@require_POST
def start_evening(request: HttpRequest, campaign_id: str) -> HttpResponse:
    talk.start_evening(dm_or_403(request, campaign_id))
    return done(request)


@form_view
def show_picture(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    form = CaptionForm(posted(request))
    if not form.is_bound:
        context = {"form": form, "most_bytes": pictures.MOST_BYTES}
        return dialog(request, dm, "campaigns/scene.html#picture", **context)
    if (file := request.FILES.get("file")) is None:
        raise FormError("Choose a picture.", "file")
    talk.show(dm, pictures.encoded(file), **form.checked())
    return done(request)


@require_POST
def take_down(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    talk.take_down(dm_or_403(request, campaign_id), number)
    return done(request)


@require_safe
def handout(request: HttpRequest, id: str, **table: str) -> HttpResponse:
    campaign, _ = watcher_or_404(request, **table)
    return pictures.served(get_object_or_404(Handout, campaign=campaign, id=id).data)
