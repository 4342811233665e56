"""Queries about people's work."""

from django.db.models import Exists, OuterRef

from annotate.work.models import Annotation

STARTED = Exists(Annotation.objects.filter(item=OuterRef("pk")))
