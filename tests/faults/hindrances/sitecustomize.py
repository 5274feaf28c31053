"""With this folder on its PYTHONPATH, a real process holds or breaks its work when files in its own folder say so."""

import os
import sys
import time
from pathlib import Path

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.middleware.clickjacking import XFrameOptionsMiddleware

from rules.forecast.question import Question
from rules.ledger import OrderInPlay

resolve, respond = OrderInPlay.resolve, XFrameOptionsMiddleware.process_response
steps = Question.steps


def hindered_resolve(order):
    if Path("break-orders").exists():
        raise RuntimeError(f"Broken on purpose, with {order.dice!r}")
    while Path("hold-orders").exists():
        Path("in-hand").touch()
        time.sleep(0.02)
    return resolve(order)


def hindered_steps(question, players):
    if Path("break-forecasts").exists():
        raise RuntimeError(f"Broken on purpose, with {os.environ['SECRET_KEY']}")
    while Path("hold-forecasts").exists():
        Path(f"forecast-in-{os.getpid()}").touch()
        time.sleep(0.02)
    return steps(question, players)


def hindered_respond(middleware, request, response):
    if Path("break-requests").exists():
        from django.conf import settings

        sent = request.build_absolute_uri(), request.path, dict(request.headers), request.POST
        raise RuntimeError(sent, settings.DATABASES, settings.SECRET_KEY, os.environ.get("DATABASE_URL"))
    return respond(middleware, request, response)


OrderInPlay.resolve, XFrameOptionsMiddleware.process_response = hindered_resolve, hindered_respond
Question.steps = hindered_steps
if Path("break-children").exists() and "--multiprocessing-fork" in sys.argv:
    os._exit(1)
PBKDF2PasswordHasher.iterations = 1  # a lockout takes ten wrong passwords
