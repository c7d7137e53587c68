"""The queries of every roll or step, as SQL. Composing them was a third of a roll's time."""

from django.db import connection

from campaigns.models import Campaign, Device, Seat


def campaign(id: str, *, lock: bool = False) -> Campaign | None:
    """On SQLite, where there are no row locks, the transaction itself is the lock."""
    locking = " FOR UPDATE" * (lock and connection.features.has_select_for_update)
    found = Campaign.objects.raw(f"SELECT * FROM campaigns_campaign WHERE id = %s{locking}", [id])
    return next(iter(found), None)


def seat_of(browser: str, campaign_id: str) -> Seat | None:
    found = Seat.objects.raw(
        "SELECT s.* FROM campaigns_seat s JOIN campaigns_device d ON d.seat_id = s.id "
        "WHERE d.browser = %s AND d.campaign_id = %s AND d.approved",
        [browser, campaign_id],
    )
    return next(iter(found), None)


def seats(campaign_id: str) -> tuple[Seat, ...]:
    sql = "SELECT * FROM campaigns_seat WHERE campaign_id = %s AND NOT removed ORDER BY joined"
    return tuple(Seat.objects.raw(sql, [campaign_id]))


def claims(campaign_id: str) -> tuple[Device, ...]:
    sql = "SELECT * FROM campaigns_device WHERE campaign_id = %s AND NOT approved ORDER BY id"
    return tuple(Device.objects.raw(sql, [campaign_id]))


def last_step(campaign_id: str) -> tuple[int, str] | None:
    with connection.cursor() as cursor:
        sql = 'SELECT "first", label FROM campaigns_step WHERE campaign_id = %s'
        cursor.execute(f'{sql} ORDER BY "first" DESC LIMIT 1', [campaign_id])
        return next(iter(cursor.fetchall()), None)


def forget_steps(campaign_id: str, *, keeping: int) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            'DELETE FROM campaigns_step WHERE campaign_id = %s AND "first" < (SELECT "first" '
            'FROM campaigns_step WHERE campaign_id = %s ORDER BY "first" DESC LIMIT 1 OFFSET %s)',
            [campaign_id, campaign_id, keeping - 1],
        )


def is_known(seat_id: str, key: str) -> bool:
    with connection.cursor() as cursor:
        sql = 'SELECT 1 FROM campaigns_event WHERE seat_id = %s AND "key" = %s'
        cursor.execute(sql, [seat_id, key])
        return cursor.fetchone() is not None


def save_counters(changed: Campaign) -> None:
    with connection.cursor() as cursor:
        cursor.execute(
            "UPDATE campaigns_campaign SET seq = %s, clock = %s, serial = %s WHERE id = %s",
            [changed.seq, changed.clock, changed.serial, changed.id],
        )
