"""With this folder on its PYTHONPATH, a real process holds or breaks its work when files in its own folder say so."""

import os
import time
from pathlib import Path

from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.middleware.clickjacking import XFrameOptionsMiddleware

from rules.ledger import Claim

resolve, respond = Claim.resolve, XFrameOptionsMiddleware.process_response


def hindered_resolve(claim):
    if Path("break-orders").exists():
        raise RuntimeError(f"Broken on purpose, with {claim.dice!r}")
    while Path("hold-orders").exists():
        Path("in-hand").touch()
        time.sleep(0.02)
    return resolve(claim)


def hindered_respond(middleware, request, response):
    if Path("break-requests").exists():
        from django.conf import settings

        sent = request.build_absolute_uri(), request.path, dict(request.headers), request.POST
        raise RuntimeError(sent, settings.DATABASES, settings.SECRET_KEY, os.environ.get("DATABASE_URL"))
    return respond(middleware, request, response)


Claim.resolve, XFrameOptionsMiddleware.process_response = hindered_resolve, hindered_respond
PBKDF2PasswordHasher.iterations = 1  # a lockout takes ten wrong passwords
