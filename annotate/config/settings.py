"""Django's settings, read from the environment. docs/running.md lists the variables."""

from contextlib import suppress
from importlib.resources import files
from pathlib import Path

from django.http.request import split_domain_port
from django.utils.functional import lazy

from annotate.config import environment
from annotate.config.environment import read_or_create_secret

WENMAI_HOME = environment.folder("WENMAI_HOME", "~/.wenmai")
with suppress(OSError):  # `wenmai parse` stores nothing, and must work without a home
    WENMAI_HOME.mkdir(mode=0o700, parents=True, exist_ok=True)

FRONTEND = Path(__file__).parents[1] / "server" / "frontend"
WEB_PROCESSES = environment.number("WENMAI_WEB_PROCESSES", 2, least=1)
WORKER_TIMEOUT = environment.number("WENMAI_WORKER_TIMEOUT", 60, least=5)
LANGUAGE_MODEL = environment.language_model()

SECRET_FILE = WENMAI_HOME / "secret-key"
SECRET_KEY = environment.text("WENMAI_SECRET_KEY") or lazy(read_or_create_secret, str)(SECRET_FILE)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += environment.text("WENMAI_ALLOWED_HOSTS").replace(",", " ").split()

PUBLIC_URL = environment.public_url()
BEHIND_TLS = bool(PUBLIC_URL and PUBLIC_URL.scheme == "https")
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(PUBLIC_URL.netloc)[0])
    CSRF_TRUSTED_ORIGINS = [f"{PUBLIC_URL.scheme}://{PUBLIC_URL.netloc}"]
if PUBLIC_URL and BEHIND_TLS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = PUBLIC_URL.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "rest_framework",
    "drf_spectacular",
    "annotate.accounts",
    "annotate.jobs",
    "annotate.projects",
    "annotate.corpus",
    "annotate.work",
    "annotate.corrections",
    "annotate.talk",
    "annotate.learning",
    "annotate.opinions",
    "annotate.reports",
    "annotate.work.tutor",
    "annotate.search",
    "annotate.audit",
    "annotate.picking",
    "annotate.releases",
    "annotate.removal",
    "annotate.articles",  # the first kind is the default
    "annotate.judgments",
    "annotate.server",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "annotate.config.middleware.allow_nothing_by_default",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "annotate.config.middleware.limit_request_size",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "annotate.accounts.idempotency.answer_repeats",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "annotate.removal.locking.RetryAfterRemoval",
]
ROOT_URLCONF = "annotate.server.urls"
WHITENOISE_ROOT = FRONTEND
WHITENOISE_IMMUTABLE_FILE_TEST = r"^/assets/"
STATIC_URL = "/swagger/"  # Swagger UI, for /api/docs/
STATIC_ROOT = str(
    files("drf_spectacular_sidecar") / "static/drf_spectacular_sidecar/swagger-ui-dist"
)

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
DATABASES = {"default": environment.database(WENMAI_HOME)}

MEDIA_ROOT = environment.folder("WENMAI_STORAGE", WENMAI_HOME / "files")
STORAGES = {"default": environment.storage()}
DATA_UPLOAD_MAX_NUMBER_FILES = 800  # each holds a file descriptor, of which 1,024 is a usual limit

if environment.address(
    "CELERY_BROKER_URL", "redis", "rediss", "redis+socket", example="redis://host/0"
):
    CELERY_BROKER_URL = environment.text("CELERY_BROKER_URL")
    # A broker that hangs must not hold up a request, and one that restarts must be noticed.
    CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, object] = {
        "socket_connect_timeout": 2,
        "socket_timeout": 5,
        "max_retries": 0,
    }
else:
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
# Unset, it draws a warning at each lost connection. It has no effect without late acknowledgement.
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "annotate.accounts.authentication.Session",
        "annotate.accounts.authentication.Bearer",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["annotate.config.parsers.ShallowJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_RATES": {"link": "300/minute", "reparse": "1200/minute"},
    "EXCEPTION_HANDLER": "annotate.config.api.handle_error",
    "NUM_PROXIES": environment.number("WENMAI_PROXIES", int(BEHIND_TLS), least=0),
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Wenmai",
    "DESCRIPTION": "Make a token on your account's page, and send it as `Authorization: Bearer "
    "TOKEN`. An answer of 202 is a job: GET `/api/jobs/{id}/` until it has ended.\n\n"
    "请在账号页面创建令牌，并以 `Authorization: Bearer TOKEN` 发送。状态码 202 的响应是一个任务："
    "反复 GET `/api/jobs/{id}/`，直到任务结束。",
    "VERSION": "1",
    "COMPONENT_SPLIT_REQUEST": True,
    "ENUM_ADD_EXPLICIT_BLANK_NULL_CHOICE": False,
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "ENUM_NAME_OVERRIDES": {
        "JobKind": "annotate.jobs.types.job_type_names",
        "JobStatus": "annotate.jobs.models.Job.Status",
        "QueueName": "annotate.jobs.models.QUEUE_NAMES",
        "ItemStatus": "annotate.corpus.models.ItemStatus",
        "Part": "annotate.corpus.models.Part",
        "PartOrNone": ["train", "dev", "test", "none"],
        "Role": "annotate.projects.models.Role",
        "Order": "annotate.projects.models.Project.Order",
        "SlotState": "annotate.work.models.Assignment.State",
        "PickingWay": "annotate.picking.pool.WAYS",
        "PickedFor": "annotate.picking.views.REASONS",
        "BulkAction": "annotate.work.bulk.ACTIONS",
        "ActionEnum": ["split", "combine"],
        "Recipe": "annotate.projects.rules.RECIPES",
        "Encoding": "annotate.formats.options.ENCODINGS",
        "Take": "annotate.formats.options.TAKES",
        "ProjectKind": "annotate.projects.kinds.kind_names",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "annotate.config.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"annotate": {"level": "INFO"}, "django.request": {"level": "ERROR"}},
}
