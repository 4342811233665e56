"""Django's settings, read from the environment. docs/running.md lists the variables."""

from contextlib import suppress
from pathlib import Path

import environ
from django.utils.functional import lazy

from annotate.config.secret import read_or_create_secret
from inference import STARTER_PARSER, STARTER_TAGGER

env = environ.Env()

WENMAI_HOME = Path(env.str("WENMAI_HOME", "") or "~/.wenmai").expanduser().resolve()
with suppress(OSError):  # `wenmai parse` stores nothing, and must work without a home
    WENMAI_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)

# The model that a new project starts with, by its kind.
STARTER_MODELS = {
    "articles": Path(env.str("WENMAI_STARTER_PARSER", "") or STARTER_PARSER),
    "judgments": Path(env.str("WENMAI_STARTER_TAGGER", "") or STARTER_TAGGER),
}
FRONTEND = Path(__file__).parents[1] / "server" / "frontend"

SECRET_KEY = env.str("WENMAI_SECRET_KEY", "") or lazy(read_or_create_secret, str)(
    WENMAI_HOME / "secret-key"
)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.list("WENMAI_ALLOWED_HOSTS", default=[])]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "rest_framework",
    "drf_spectacular",
    "annotate.accounts",
    "annotate.projects",
    "annotate.articles",
    "annotate.judgments",
    "annotate.jobs",
    "annotate.learning",
    "annotate.reports",
    "annotate.releases",
    "annotate.server",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "annotate.config.limits.limit_request_size",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
ROOT_URLCONF = "annotate.config.urls"
WHITENOISE_ROOT = FRONTEND
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/assets/"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"}
]
# Browsers share cookies between ports, and researchers run other Django tools on localhost.
SESSION_COOKIE_NAME = "wenmai_session"
CSRF_COOKIE_NAME = "wenmai_csrf"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
TIME_ZONE = "UTC"

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db("DATABASE_URL")}
else:
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.sqlite3", "NAME": WENMAI_HOME / "wenmai.sqlite3"}
    }
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # IMMEDIATE makes writers queue for the lock, where a deferred one would fail on upgrading it.
    DATABASES["default"]["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL",
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
    }

MEDIA_ROOT = WENMAI_HOME / "files"
STORAGES = {
    "default": {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"allow_overwrite": True},
    }
}
DATA_UPLOAD_MAX_NUMBER_FILES = 800  # each holds a file descriptor, of which 1,024 is a usual limit

CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "")
if not CELERY_BROKER_URL:
    CELERY_BROKER_URL = "filesystem://localhost"  # Kombu warns if there is no host
    CELERY_BROKER_TRANSPORT = "annotate.config.broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": WENMAI_HOME / "broker",
        "data_folder_out": WENMAI_HOME / "broker",
        "control_folder": WENMAI_HOME / "broker" / "control",
        "polling_interval": 0.2,
    }
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False  # the sweep sends again, so a request need not wait
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotate.accounts.authentication.Session",
        "annotate.accounts.authentication.Bearer",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_RATES": {"link": "300/minute", "reparse": "1200/minute"},
    "EXCEPTION_HANDLER": "annotate.config.api.handle_error",
    "NUM_PROXIES": 0,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Wenmai",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_ADD_EXPLICIT_BLANK_NULL_CHOICE": False,
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "ENUM_NAME_OVERRIDES": {
        "JobKind": "annotate.jobs.models.Job.Kind",
        "JobStatus": "annotate.jobs.models.Job.Status",
        "ItemStatus": "annotate.projects.models.ItemStatus",
        "Role": "annotate.projects.models.Role",
        "Order": "annotate.projects.models.Project.Order",
        "SlotState": "annotate.projects.models.Assignment.State",
        "BulkAction": "annotate.projects.bulk.ACTIONS",
        "ActionEnum": ["split", "combine"],
        "RelationName": "inference.discourse.relations.NAMES",
        "Recipe": "annotate.learning.retraining.RECIPES",
        "Pattern": "inference.predicate.units.PATTERNS",
        "Encoding": "annotate.formats.options.ENCODINGS",
        "Take": "annotate.formats.options.TAKES",
        "ProjectKind": "annotate.projects.kinds.KIND_NAMES",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"annotate": {"level": "INFO"}, "django.request": {"level": "ERROR"}},
}
