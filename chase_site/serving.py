"""`chase serve` and `chase campaigns`."""

import errno
import gc
import os
import socket
import sys
from typing import Any

import django
import segno
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.urls import reverse

from campaigns.addresses import lan_hosts, own_host


def serve(host: str, port: int) -> None:
    _check_address(host, port)
    # daphne must choose Twisted's reactor before anything else imports Twisted.
    from daphne.endpoints import build_endpoint_description_strings
    from daphne.server import Server

    _open_database()
    settings.CHASE_HOST = host
    from chase_site.asgi import application

    class Announcing(Server):  # type: ignore[misc]
        def listen_success(self, listener: Any) -> None:
            _announce(host, listener.getHost().port)

    # What is loaded by now lives as long as the server, so the collector can skip it.
    gc.freeze()
    server = Announcing(application, build_endpoint_description_strings(host=host, port=port))
    server.run()
    if server.abort_start:
        sys.exit(1)


def list_campaigns(port: int) -> None:
    _open_database()
    from campaigns.models import Seat

    base = settings.CHASE_PUBLIC_URL or f"http://localhost:{port}"
    seats = Seat.objects.filter(is_dm=True).select_related("campaign").order_by("joined")
    for seat in seats:
        print(f"{seat.campaign.name} (DM: {seat.name})")
        print(f"  {base}{reverse('open_link', args=[seat.token])}")
    if not seats:
        print(f"There are no campaigns in {settings.CHASE_DATA_DIR} yet.")


def _open_database() -> None:
    """Bring the database up to date.

    This thread's connection then stays open and idle, which spares SQLite a checkpoint
    at the end of every request.
    """
    django.setup()
    try:
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            call_command("migrate", verbosity=0)
    except DatabaseError as error:
        sys.exit(
            f"Chase can't use its database, {connection.settings_dict['NAME']} ({error}).\n"
            "Check that it is writable, or set CHASE_DATA_DIR to another folder."
        )


def _check_address(host: str, port: int) -> None:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.create_server((host, port), family=family).close()
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            sys.exit(
                f"Port {port} is already in use, perhaps by another Chase.\n"
                f"Stop that program, or choose another port: serve --port {port % 65535 + 1}"
            )
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown address"
        sys.exit(
            f"Chase can't listen on {host}, port {port} ({cause}).\n"
            "Give --host an address of this machine, and --port a number above 1023."
        )


def _announce(host: str, port: int) -> None:
    room = [f"http://{name}:{port}/" for name in lan_hosts(host)]
    public = [f"{settings.CHASE_PUBLIC_URL}/"] if settings.CHASE_PUBLIC_URL else []
    print("Chase is running. Open it, and create a campaign:\n")
    print(f"  On this computer   http://{own_host(host)}:{port}/")
    for address in room:
        print(f"  On this network    {address}")
    for address in public:
        print(f"  On the internet    {address}")
    print()
    if public or room:
        unicode = (sys.stdout.encoding or "").lower().startswith("utf")
        segno.make_qr((public + room)[0]).terminal(compact=unicode, border=2)
    command = "chase" if os.path.basename(sys.argv[0]) != "manage.py" else "manage.py"
    print(f"Lost a DM's link? `{command} campaigns` prints them all.")
    print(f"Campaigns are kept in {settings.CHASE_DATA_DIR}. Press Ctrl+C to stop.")
