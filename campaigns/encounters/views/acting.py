"""Manoeuvres, and what the DM does to several at once."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaigns.access import dm_or_403, seat_or_404
from campaigns.characters.forms.effect import EffectForm
from campaigns.characters.forms.play import HpForm, PicksForm
from campaigns.characters.views.base import aimed, opened, targets_for
from campaigns.commands.base import play, play_as
from campaigns.encounters import display
from campaigns.fields import FormError
from campaigns.responses import dialog, done, form_view, fragment, posted
from rules.combat import answers, manoeuvres
from rules.combat.fight import Game
from rules.creatures import by_hand, lasting
from rules.creatures.effects import CONDITIONS, Effect
from rules.creatures.sheet import Sheet
from rules.dice.source import REAL_DICE


@fragment
def other_actions(request: HttpRequest, campaign_id: str, id: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    game, _ = opened(actor, id)
    return dialog(request, actor, "encounters/dialogs.html#other", acting=display.turn(game, id))


@form_view
def manoeuvre(request: HttpRequest, campaign_id: str, id: str, key: str) -> HttpResponse:
    actor = seat_or_404(request, campaign_id)
    if key not in manoeuvres.MANOEUVRES:
        raise Http404
    chosen = manoeuvres.MANOEUVRES[key]
    if request.method != "POST":
        game, creature = opened(actor, id)
        others = targets_for(actor, game, id, friendly=key == "help", oneself=False)
        context = {
            "who": creature.name,
            "title": chosen.name,
            "text": chosen.summary,
            "verb": chosen.name,
            "one_target": True,
            "targets": others if chosen.has_target else [],
            "aimed": [target["id"] for target in others[:1]],
            "options": chosen.options,
            "has_text": chosen.has_text,
        }
        template = "characters/check.html#form" if request.GET else "characters/check.html"
        return dialog(request, actor, template, **context)

    def step(game: Game) -> Game:
        picks = aimed(actor, game, PicksForm(request.POST).picks())
        return manoeuvres.perform(game, id, key, picks, REAL_DICE)

    play_as(actor, id, step, chosen.name)
    return done(request)


@require_POST
def judge_hiding(request: HttpRequest, campaign_id: str, id: str, prompt: str) -> HttpResponse:
    dm, cover = dm_or_403(request, campaign_id), request.POST.get("cover", "")
    play(dm, lambda game: answers.judge_hiding(game, id, prompt, cover))
    return done(request)


@require_POST
def change_several(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    form, ids = HpForm(request.POST), _selected(request)
    play(dm, lambda game: by_hand.apply(game, ids, form.checked()["how"], form.parts(), REAL_DICE))
    return done(request)


@form_view
def affect_several(request: HttpRequest, campaign_id: str) -> HttpResponse:
    dm = dm_or_403(request, campaign_id)
    form, ids = (
        EffectForm(posted(request), of=Effect(""), new=True, sheet=Sheet("")),
        _selected(request),
    )
    if not form.is_bound:
        context = {"form": form, "title": f"An effect on {len(ids)}", "conditions": CONDITIONS}
        return dialog(request, dm, "characters/effect_form.html", **context, selected=ids)

    def step(game: Game) -> Game:
        for id in ids:
            if "condition" in request.POST:
                game = lasting.add_condition(game, id, request.POST["condition"])
            else:
                game = lasting.add_effect(game, id, form.revised(Effect("")))
        return game

    play(dm, step)
    return done(request)


def _selected(request: HttpRequest) -> list[str]:
    ids = (request.POST or request.GET).getlist("selected")
    if not ids:
        raise FormError("Tick one or more in the order first.")
    return list(dict.fromkeys(ids))
