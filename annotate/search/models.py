"""The index of submitted work, and what people have done with its hits.

The index is derived from revisions, which never change, so it needs no updating. A search says
which revisions it is about, and those that are missing are indexed first. Backups leave it out.
"""

from django.conf import settings
from django.db import models

from annotate.corpus.anchors import Anchored
from annotate.corpus.models import Item
from annotate.projects.models import Project
from annotate.work.models import Revision


class Entry(models.Model):
    """One submitted revision."""

    revision = models.OneToOneField(Revision, models.CASCADE, primary_key=True, related_name="+")
    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    item = models.ForeignKey(Item, models.CASCADE, related_name="+")
    scheme_version = models.PositiveIntegerField()
    traits = models.BinaryField()  # a row for each case: see `neighbours`
    tally = models.JSONField()  # see `count_cases`

    class Meta:
        indexes = (models.Index(fields=("project", "scheme_version", "revision"), name="indexed"),)

    def __str__(self) -> str:
        return f"entry of revision {self.pk}"


class Words(models.Model):
    """An entry's text. Its migration adds the database's own index of `grams`.

    On SQLite that hangs on triggers, which a migration that alters this table must make again.
    """

    entry = models.OneToOneField(Entry, models.CASCADE, primary_key=True, related_name="words")
    text = models.TextField()  # its lines, folded
    grams = models.TextField()

    def __str__(self) -> str:
        return f"words of revision {self.pk}"


class IndexedCase(models.Model):
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="cases", db_index=False)
    number = models.PositiveIntegerField()  # among its entry's, from 0
    start = models.PositiveIntegerField()
    end = models.PositiveIntegerField()
    extent_start = models.PositiveIntegerField()
    extent_end = models.PositiveIntegerField()
    label = models.CharField(max_length=100)
    nuclearity = models.PositiveSmallIntegerField()
    depth = models.PositiveSmallIntegerField()
    unit = models.PositiveSmallIntegerField(default=0)  # see `Case`
    head = models.TextField()  # folded; empty for a node
    openings = models.TextField()  # the first folded words at each, after a line break

    class Meta:
        indexes = (
            models.Index(fields=("entry", "number", "label", "nuclearity", "depth"), name="cases"),
        )

    def __str__(self) -> str:
        return f"case {self.number} of revision {self.entry_id}"


class Piece(models.Model):
    """A leaf, or a head's unit."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="+", db_index=False)
    number = models.PositiveIntegerField()  # of the case that it belongs to
    start = models.PositiveIntegerField()
    offset = models.PositiveIntegerField()  # in `Words.text`, as is its length
    length = models.PositiveIntegerField()
    text = models.TextField()  # folded, and with the next few characters of its line

    class Meta:
        indexes = (models.Index(fields=("entry", "start", "number"), name="pieces"),)

    def __str__(self) -> str:
        return f"piece at {self.start} of revision {self.entry_id}"


class Example(Anchored):
    """A case that a lead has marked as a model example. It is shown with its current label."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    note = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"example in {self.item}"


class Sweep(models.Model):
    """One relabelling of chosen cases."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+")
    author = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    label = models.CharField(max_length=100)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"relabelling as {self.label}"


class SweptItem(models.Model):
    sweep = models.ForeignKey(Sweep, models.CASCADE, related_name="items")
    before = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    after = models.ForeignKey(Revision, models.CASCADE, related_name="+")
    cases = models.PositiveIntegerField()
    is_undone = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.after} of {self.sweep}"
