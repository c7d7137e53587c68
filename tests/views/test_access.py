"""Every route of a table, as each of the cast. A new route must be given its place here."""

import re

import pytest
from django.test import Client
from django.urls import get_resolver, reverse

from tests.cast import soup

ANY_SEAT = """
    table still_seated roll say older odds_were reading tray own_dice saved_rolls forget_roll
    rules notation new_character next_turn notes older_notes import_characters party_csv
    party_xlsx party_menu rollies rest search search_older transcript
""".split()  # noqa: SIM905
OWNER = """
    private_link renew_link arrange edit_sheet change_hp give_way sheet sheet_menu add_listed
    edit_listed remove_listed one_more one_less mark_away mark_back archive restore export_character
    add_effect edit_effect end_effect want_check roll_check use_action use_item first_aid answer
    dismiss other_actions manoeuvre move automate edit_note pin_note unpin_note remove_note
""".split()  # noqa: SIM905
DM_ONLY = """
    settings invite renew_invite set_tunnel close_table open_table remove_seat let_in refuse reveal
    add_monsters call_for_initiative roll_for_the_rest end_fight bring_in set_initiative put_before
    remove_combatant rule_on undo hand_to revive request_roll clear_results pass_time pass_a_turn
    reset_sanity human_form screen_link stat_block copy_monster remove_monster import_monsters
    write_monster bestiary add_from_bestiary save_for_later start_prepared open_prepared
    discard_prepared change_several affect_several set_map remove_map paint combatant set_side
    set_hiding reveal_fact offer_opportunity amend take_down roll_as start_evening
    export delete_campaign forecast forecast_prepared
    forecast_progress cancel_forecast show_picture paste_monster add_marker
""".split()  # noqa: SIM905

ROUTES = {
    name: entry[0][0][1]
    for name, entry in get_resolver().reverse_dict.items()
    if isinstance(name, str) and "campaign_id" in entry[0][0][1]
    if name not in ("picture", "handout")  # which their own tests ask for as each of the cast
}
FORM = {"text": "d20", "faces": "3", "how": "damage", "amount": "1", "name": "Mine now"}


@pytest.fixture
def table(cast):
    cast.dm.do("fight/call/")
    cast.wren.do("notes/", message="A clue")
    cast.note = cast.last_entry
    cast.wren.do("roll/", text="d20")
    cast.roll = cast.last_entry
    return cast


def statuses(person, name):
    """Ask for a route about Wren, her seat and her roll, by GET and by POST."""
    cast = person.cast
    wren = next(c for c in cast.game.creatures.values() if not c.monster)
    about = {
        "campaign_id": cast.id,
        "seat_id": cast.campaign.seats.get(name="Wren").id,
        "number": cast.note if name.endswith("_note") else cast.roll,
    }
    about |= {"kind": "item", "check": "check-dex", "key": "cry"}
    path = reverse(name, kwargs={key: about.get(key, wren.id) for key in ROUTES[name]})
    return {person.get(path).status_code, person.post(path, **FORM).status_code} - {405}


def test_every_route_is_listed():
    assert sorted(ROUTES) == sorted([*ANY_SEAT, *OWNER, *DM_ONLY])


def test_a_stranger_gets_404_everywhere_and_so_does_the_dm_of_another_table(table):
    table.stranger.client.post("/new/", {"name": "Elsewhere", "your_name": "Zed"})
    before = table.campaign.seq

    for person in (table.stranger, table.newcomer()):
        assert {name: statuses(person, name) for name in ROUTES} == {name: {404} for name in ROUTES}
    assert table.campaign.seq == before


def test_a_player_can_do_nothing_of_the_dm_s_nor_act_for_another(table):
    before, forbidden = table.campaign.seq, [*DM_ONLY, *OWNER]

    assert {name: statuses(table.odo, name) for name in forbidden} == {n: {403} for n in forbidden}
    assert table.campaign.seq == before


def test_a_player_reaches_what_is_theirs(table):
    for name in ["arrange", "odds_were", *sorted({*OWNER, *ANY_SEAT} - {"arrange", "odds_were"})]:
        assert statuses(table.wren, name) <= {200, 204, 422}, name


def test_the_dm_reaches_everything(table):
    for name in [
        "odds_were",
        *sorted(set(ROUTES) - {"arrange", "odds_were", "remove_seat"}),
        "remove_seat",
    ]:
        assert statuses(table.dm, name) <= {200, 204, 302, 422, *[404] * ("forecast" in name)}, name


@pytest.mark.parametrize(
    ("host", "origin", "status"),
    [
        ("192.168.1.20:8000", "http://192.168.1.20:8000", 302),
        ("our-table.example", "https://our-table.example", 302),
        ("127.0.0.1:8000", "https://public.example", 302),
        ("192.168.1.20:8000", "http://192.168.1.20:8001", 403),
        ("our-table.example", "https://other.example", 403),
        ("our-table.example", "null", 403),
    ],
)
def test_a_post_must_come_from_our_own_page(db, settings, host, origin, status):
    settings.CHASE_PUBLIC_URL = "https://public.example"
    client = Client(enforce_csrf_checks=True, headers={"host": host})
    token = soup(client.get("/")).select_one("[name=csrfmiddlewaretoken]")["value"]
    form = {"name": "A", "your_name": "B", "system": "caph"}

    assert client.post("/new/", form, headers={"origin": origin}).status_code == 403
    form["csrfmiddlewaretoken"] = token
    assert client.post("/new/", form, headers={"origin": origin}).status_code == status


def test_pages_are_safe_by_default(cast, settings):
    response = cast.dm.get()
    policy = response["Content-Security-Policy"]

    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert "no-store" in response["Cache-Control"]
    assert response.cookies["chase_browser"]["httponly"]
    assert not re.search(r' style=|<script(?![^>]*src="/static/)', response.text)
    assert len(settings.SECRET_KEY) >= 50
