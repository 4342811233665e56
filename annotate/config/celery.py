from celery import Celery

app = Celery("wenmai", include=["annotate.jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
