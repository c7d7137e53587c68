"""One settings file, driven by the environment. docs/hosting.md lists the variables."""

from pathlib import Path

import environ
from csp.constants import NONE, SELF

from chase_site.data import data_folder, secret_key

env = environ.Env()

# A wheel carries templates/, static/ and docs/ inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
_FILES = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

CHASE_DATA_DIR = data_folder()
CHASE_PUBLIC_URL: str = env.str("CHASE_PUBLIC_URL", "").rstrip("/")
CHASE_DOCS = _FILES / "docs"
# The address that `serve` listens on, which decides what an invite can offer.
CHASE_HOST = "0.0.0.0"
CHASE_HEARTBEAT_SECONDS = 10.0

DEBUG = False
SECRET_KEY = env.str("SECRET_KEY", "") or secret_key(CHASE_DATA_DIR)
# A table is reached by any LAN address or tunnel. campaigns.origins guards requests instead.
ALLOWED_HOSTS = ["*"]

INSTALLED_APPS = [
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "template_partials",
    "campaigns",
    "campaigns.characters",
    "campaigns.encounters",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "campaigns.origins.SameHostCsrfMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "campaigns.responses.RefusalMiddleware",
]
ROOT_URLCONF = "chase_site.urls"
ASGI_APPLICATION = "chase_site.asgi.application"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_FILES / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "campaigns.templatetags.chase",
                "campaigns.templatetags.dice",
                "campaigns.encounters.templatetags.fights",
                "template_partials.templatetags.partials",
            ]
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
STATIC_URL = "/static/"
STATICFILES_DIRS = [_FILES / "static"]

_database = (
    env.db_url("DATABASE_URL")
    if env.str("DATABASE_URL", "")
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": CHASE_DATA_DIR / "chase.sqlite3"}
)
if str(_database["ENGINE"]).endswith("sqlite3"):
    # A deferred transaction that meets another writer fails at once, whatever the timeout.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
DATABASES = {"default": _database}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

USE_I18N = False
TIME_ZONE = "UTC"

CSRF_FAILURE_VIEW = "campaigns.views.errors.csrf_failure"
# Browsers ignore this header on plain HTTP, and complain of it in the console.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "script-src": [SELF],
        "style-src": [SELF],
        "base-uri": [NONE],
        "object-src": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Django warns of every refused request by its path, and a path may hold a token.
    "loggers": {"django": {"level": "ERROR", "handlers": []}},
}
