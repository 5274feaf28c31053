"""One set of settings for both ways to run. docs/hosting.md lists the environment variables."""

import os
from pathlib import Path
from typing import Any

import environ
from csp.constants import NONE, SELF
from xstatic.pkg import leaflet

from campaigns.access.lan import Lan
from hexcrawl_site import addresses, environment

# A wheel carries templates and static files inside the package; a checkout has them beside it.
PACKAGE_DIR = Path(__file__).resolve().parent
ASSETS_DIR = PACKAGE_DIR.parent if (PACKAGE_DIR.parent / "manage.py").exists() else PACKAGE_DIR

# Hexcrawl's own

DATABASE_URL, REDIS_URL = environment.service_urls()
EMBEDDED = not DATABASE_URL
DATABASE_PASSWORD = environment.database_password(DATABASE_URL)
DATA_DIR = environment.data_folder()
TUNNEL = environment.tunnel()
PUBLIC_URL = TUNNEL or environment.public_url()
LAN: Lan | None = None  # `hexcrawl serve` fills this in, once it knows its port
OPEN_SIGN_UP = environment.flag("HEXCRAWL_OPEN_SIGN_UP")
REQUESTS_A_MINUTE = environment.whole_number("HEXCRAWL_REQUESTS_A_MINUTE", 1200)
HEARTBEAT_SECONDS = environment.whole_number("HEXCRAWL_HEARTBEAT_SECONDS", 15)
WEBHOOKS_ALLOW = environment.networks("HEXCRAWL_WEBHOOKS_ALLOW")
HEXCRAWL_LEDGER = "campaigns.play.ledger.DatabaseLedger"

# Django

DEBUG = environment.flag("HEXCRAWL_DEBUG")
ROOT_URLCONF = "hexcrawl_site.urls"
ASGI_APPLICATION = "hexcrawl_site.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
TIME_ZONE = "UTC"
USE_I18N = False

INSTALLED_APPS = [
    "hexcrawl_site",
    "campaigns.lifecycle",
    "campaigns.webhooks",
    "campaigns.mapmaking",
    "campaigns.search",
    "campaigns.journal",
    "campaigns.play",
    "campaigns.parties",
    "campaigns.maps",
    "campaigns.feeds",
    "campaigns.access",
    "campaigns.common",
    "rules",
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "csp",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]

MIDDLEWARE = [
    "hexcrawl_site.middleware.log_requests",
    "hexcrawl_site.middleware.refuse_untrusted_proxies",
    "hexcrawl_site.middleware.secure_tunnel",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "hexcrawl_site.middleware.AppendSlashMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "campaigns.access.middleware.throttle_pages",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",
    "hexcrawl_site.middleware.DeletionMiddleware",
    "hexcrawl_site.admin.middleware.admit_operators",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "campaigns.common.templatetags.icons",
                "campaigns.common.templatetags.hexes",
                "campaigns.common.templatetags.words",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static", ("leaflet", leaflet.BASE_DIR)]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "hexcrawl_site.static_files.MinifiedStorage"},
}
SERVESTATIC_USE_BROTLI = SERVESTATIC_USE_ZSTD = False  # they slow the first start, and plain http gets only gzip

# The two ways to run

DATABASES: dict[str, dict[str, Any]]
CHANNEL_LAYERS: dict[str, dict[str, Any]]
CACHES = {  # for the throttle's counts, where Redis does not keep them
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 10_000}}
}

if EMBEDDED:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "hexcrawl.sqlite3",
            # SQLite has no row locks, so a transaction takes the write lock as it begins, and others wait their turn.
            "OPTIONS": {"init_command": "PRAGMA journal_mode=WAL", "transaction_mode": "IMMEDIATE", "timeout": 20},
            "TEST": {"NAME": DATA_DIR / "test.sqlite3"},  # a file, which the worker's threads can share
        }
    }
    CHANNEL_LAYERS = {"default": {"BACKEND": "hexcrawl_site.embedded.layer.ThreadSafeLayer"}}
    CELERY_BROKER_URL = "memory://localhost/"
    CELERY_BROKER_TRANSPORT = "hexcrawl_site.embedded.broker:Transport"
else:
    DATABASES = {"default": {**environ.Env.db_url_config(DATABASE_URL), "CONN_HEALTH_CHECKS": True}}
    DATABASES["default"]["PASSWORD"] = DATABASE_PASSWORD
    DATABASES["default"]["OPTIONS"] = {"connect_timeout": 5, **DATABASES["default"].get("OPTIONS", {})}
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": {"hosts": [REDIS_URL]}}
    }
    CELERY_BROKER_URL = REDIS_URL
    CELERY_BROKER_TRANSPORT = "hexcrawl_site.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_connect_timeout": 2}

_CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
FORECAST_PROCESSES = min(_CORES, 8)  # more would take memory, and save no time that anyone would notice

CELERY_TASK_DEFAULT_QUEUE = "orders"
CELERY_TASK_ROUTES = {
    "campaigns.webhooks.*": {"queue": "webhooks"},
    "campaigns.play.tasks.play_forecasts": {"queue": "forecasts"},
    "campaigns.*": {"queue": "slow"},
}
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY_POLICY = {"max_retries": 1}  # the sweep retries a lost task, so no request waits
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_DB_REUSE_MAX = 1000
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = not EMBEDDED
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

# Accounts

AUTH_USER_MODEL = "access.User"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "campaigns"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60  # a guest has no password to sign in again with

AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = 0.25  # hours
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_LOCKOUT_TEMPLATE = "access/locked_out.html"
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "current_password", "password_again"]  # as well as "password"

# Security

SECRET_KEY = environment.secret_key(DATA_DIR)
ALLOWED_HOSTS = addresses.allowed_hosts(PUBLIC_URL)
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

# No SECURE_PROXY_SSL_HEADER, which trusts any client. Uvicorn reads that header, only from FORWARDED_ALLOW_IPS.
if PUBLIC_URL.startswith("https:") and not TUNNEL:
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # browsers refuse it over plain http, with an error in the console

SILENCED_SYSTEM_CHECKS = [
    "security.W005",  # HSTS for subdomains would bind sites that are not Hexcrawl's
    "security.W021",  # browsers' preload lists take only whole domains, and for good
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
UPLOAD_MAX_SIZE = 50 * 1024 * 1024
SOCKET_MESSAGE_MAX_SIZE = 4 * 1024

# The log

_SECRETS = [SECRET_KEY, DATABASE_PASSWORD, environment.password_in(REDIS_URL)]
_REQUESTS_LOGGED = {"failed": "ERROR", "refused": "WARNING", "all": "INFO"}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"scrubbed": {"()": "hexcrawl_site.log_filters.Formatter", "known": _SECRETS}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "scrubbed"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "hexcrawl": {"level": "INFO"},
        "hexcrawl.requests": {"level": environment.choice("HEXCRAWL_LOG_REQUESTS", _REQUESTS_LOGGED, "failed")},
        "axes": {"level": "ERROR"},  # it warns of every wrong password; `logs` tells of lockouts
        "django": {"handlers": [], "level": "WARNING"},
        # These would repeat what hexcrawl.requests says of each refusal.
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},  # the answer itself says what to set
    },
}

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "campaigns.access.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["campaigns.access.permissions.DenyAll"],
    "DEFAULT_THROTTLE_CLASSES": ["campaigns.access.throttling.RequestThrottle"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_SCHEMA_CLASS": "hexcrawl_site.openapi.operations.OperationSchema",
    "EXCEPTION_HANDLER": "campaigns.common.api.exception_handler",
    "NUM_PROXIES": 0,  # uvicorn reads X-Forwarded-For, and only from the proxies in FORWARDED_ALLOW_IPS
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Hexcrawl",
    "DESCRIPTION": (
        "Give a party its orders, read what it knows, and follow its feed.\n\n"
        "This version only grows. Pass over any field that you do not know, "
        "and any message, event or order whose `type` you do not know."
    ),
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_PATCH": False,
    # Not the default one, which names enums after their fields: many fields are called "kind".
    "POSTPROCESSING_HOOKS": ["hexcrawl_site.openapi.complete"],
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_AUTHENTICATION": [],
    "SERVE_INCLUDE_SCHEMA": False,
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "defaultModelsExpandDepth": 0},  # expanding every schema is slow
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}
