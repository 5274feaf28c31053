"""`hexcrawl serve`: the whole product, or with PostgreSQL and Redis its web part."""

import argparse
import errno
import io
import logging
import os
import signal
import socket
import sys
import threading
import webbrowser
from contextlib import AbstractContextManager, ExitStack, suppress
from functools import partial
from importlib import import_module
from importlib.metadata import version
from typing import Any

from hexcrawl_site.database import bootstrap
from hexcrawl_site.exceptions import BadInput
from hexcrawl_site.listeners import EVERYWHERE, LOOPBACK, listen

logger = logging.getLogger("hexcrawl")


def add_parser(subparsers: Any) -> None:
    parser = subparsers.add_parser("serve", help="run the server", description="Migrates, then serves until Ctrl-C.")
    parser.add_argument("--port", type=int, default=8000, help="8000 by default; 0 takes any free port")
    reach = parser.add_mutually_exclusive_group()
    reach.add_argument("--lan", action="store_true", help="let in phones on this network, and show them a QR code")
    reach.add_argument("--host", default=LOOPBACK, help=f"the address to listen on, as {EVERYWHERE} in a container")
    parser.add_argument(
        "--tunnel", metavar="ADDRESS", help="the https address of a tunnel to here, for far-off friends"
    )
    parser.add_argument("--open", action="store_true", help="open it in this computer's browser")
    parser.add_argument(
        "--no-link", action="store_true", help="keep the first account's link out of the output, where that is a log"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # stop as tidily as for Ctrl-C
    with suppress(KeyboardInterrupt):
        _serve(options)
    logger.info("Stopped.")


def _serve(options: argparse.Namespace) -> None:
    from django.conf import settings

    if options.tunnel:
        os.environ["HEXCRAWL_TUNNEL"] = options.tunnel
    bootstrap.load_settings()
    with ExitStack() as stack:
        if settings.EMBEDDED:
            stack.enter_context(_sole_server(options))
            # Or REST framework would load PostgreSQL's driver, for fields that Hexcrawl does not use.
            sys.modules.setdefault("django.contrib.postgres", None)  # type: ignore[arg-type]
        else:
            bootstrap.require_redis()
            load_channel_layer()
        listener = stack.enter_context(_listen(EVERYWHERE if options.lan else options.host, options.port))
        bootstrap.prepare_to_run()

        from django.db import connection
        from django.urls import reverse

        from campaigns.access.lan import Lan
        from campaigns.access.services.invitations import first_account_path
        from hexcrawl_site.database import backups
        from hexcrawl_site.embedded import workers
        from hexcrawl_site.server import Server

        def when_ready() -> None:
            print(_greeting(address, first_account, link=not options.no_link), flush=True)
            if options.open:  # in a thread, since some browsers do not return until they are closed
                threading.Thread(target=webbrowser.open, args=[address + (first_account or "/")], daemon=True).start()

        host, port = listener.getsockname()[:2]
        logger.info("Hexcrawl %s is starting on %s, port %d.", version("hexcrawl"), host, port)
        with bootstrap.gc_paused():
            reverse("health")  # loads every view, which the first visitor would otherwise wait for
            address, first_account = _referees_address(host, port), first_account_path()
            connection.close()
            server = Server(when_ready)
            if options.lan or (host == LOOPBACK and not settings.PUBLIC_URL):
                settings.LAN = Lan(port, options.lan, partial(server.listen_everywhere, port), server.connected)
            server.config.load()
            if settings.EMBEDDED:
                stack.enter_context(workers.running())
                stack.enter_context(backups.daily())
        server.run([listener])


def load_channel_layer() -> None:
    """It loads a cipher of 7 MB if it can find one, though Hexcrawl never asks it to encrypt."""
    sys.modules["cryptography.fernet"] = None  # type: ignore[assignment]
    try:
        import_module("channels_redis.pubsub")
    finally:
        del sys.modules["cryptography.fernet"]


def _sole_server(options: argparse.Namespace) -> AbstractContextManager[object]:
    """Two would each push only to their own sockets."""
    from django.conf import settings
    from filelock import FileLock, Timeout

    try:
        return FileLock(settings.DATA_DIR / "serve.lock", blocking=False).acquire()
    except Timeout:
        if options.open:  # whoever double-clicks twice is looking for the page
            webbrowser.open(f"http://{LOOPBACK}:{options.port}/")
        raise BadInput(
            f"Hexcrawl is already serving {settings.DATA_DIR}. Stop that one, or set HEXCRAWL_DATA to a new folder."
        ) from None


def _listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise BadInput(f"There is no port {port}. Choose one from 1 to 65535.")
    try:
        return listen(host, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(f"Port {port} is in use. Choose another with --port.") from error
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise BadInput(f"Cannot listen on {host}, port {port}: {reason}.") from error


def _referees_address(host: str, port: int) -> str:
    from django.conf import settings

    if settings.PUBLIC_URL and not settings.TUNNEL:
        return str(settings.PUBLIC_URL)
    name = LOOPBACK if host == EVERYWHERE else "[::1]" if ":" in host else host
    return f"http://{name}:{port}"


def _greeting(address: str, first_account: str | None, *, link: bool) -> str:
    from django.conf import settings

    if first_account and not link:
        lines = [f"Hexcrawl is ready at {address}/. `hexcrawl operator` prints the link that makes your account."]
    elif first_account:
        lines = [f"Hexcrawl is ready. Open this link to make your account:\n\n    {address}{first_account}\n"]
    else:
        lines = [f"Hexcrawl is ready:\n\n    {address}/\n"]
    if settings.TUNNEL:
        lines.append(f"Invitations will lead friends to {settings.TUNNEL}/")
    if settings.LAN and settings.LAN.is_open:
        lines.append(_for_phones(settings.LAN.url()))
    elif settings.LAN:
        lines.append("Only this computer can reach it, until you press Invite at the table and let phones in.")
    if settings.EMBEDDED:
        lines.append(f"Campaigns are kept in {settings.DATA_DIR}.")
    else:
        lines.append("Campaigns are kept in PostgreSQL. Orders wait for `hexcrawl worker`.")
    return "\n".join([*lines, "Ctrl-C stops the server."])


def _for_phones(url: str | None) -> str:
    import segno

    if not url:
        return "This computer is on no network, so phones cannot reach it until it joins one."
    lines = [f"Phones on this network can open {url}/"]
    with suppress(UnicodeEncodeError):  # some consoles have no block characters
        code = io.StringIO()
        segno.make_qr(url).terminal(code, compact=True, border=2)
        code.getvalue().encode(sys.stdout.encoding)
        lines.append(code.getvalue())
    return "\n".join([*lines, "If they cannot, the Invite screen says what to try."])
