"""Projects and their people."""

import hashlib
import json
from functools import cached_property
from typing import Any

from django.conf import settings
from django.db import models

from annotate.projects.documents import Json
from annotate.projects.kinds import Kind, all_options, get_kind
from annotate.projects.relabelling import Relabelling, changes_since
from inference.schemes import Scheme

MAX_ANNOTATORS = 5  # of one item


class Project(models.Model):
    class Order(models.TextChoices):
        IMPORT = "import"
        RANDOM = "random"
        CONFIDENCE = "confidence"  # the least confident first

    name = models.CharField(max_length=100, unique=True)
    kind = models.CharField(max_length=20)
    # Each release carries these three.
    description = models.TextField(blank=True, default="")
    licence = models.TextField(blank=True, default="")
    citation = models.TextField(blank=True, default="")
    scheme = models.JSONField(default=dict)  # its labels, as `Scheme.to_dict` gives them
    scheme_version = models.PositiveIntegerField(default=0)  # its last `SchemeChange`
    options = models.JSONField(default=dict)  # those of its kind that have been set
    # A lead's own phrases that open and close the passage to take from each imported text.
    openers = models.JSONField(default=list)
    closers = models.JSONField(default=list)
    order = models.CharField(max_length=20, choices=Order, default=Order.IMPORT)
    lease_minutes = models.PositiveIntegerField(default=60)
    double_percent = models.PositiveSmallIntegerField(default=0)
    overlap = models.PositiveSmallIntegerField(default=2)  # how many people get each of that share
    assigned_only = models.BooleanField(default=False)  # the queue hands out nothing else
    blind_percent = models.PositiveSmallIntegerField(default=0)
    retrain_every = models.PositiveIntegerField(default=0)  # finished items; 0 is never
    activate_better = models.BooleanField(default=False)
    pass_percent = models.PositiveSmallIntegerField(default=0)  # 0 opens the queue to all
    pass_items = models.PositiveSmallIntegerField(default=3)  # the last so many count for it
    check_percent = models.PositiveSmallIntegerField(default=0)  # of what an annotator is handed
    is_archived = models.BooleanField(default=False)  # it can be read, and not changed
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_kind(self) -> Kind:
        """With this project's scheme and options."""
        return get_kind(self.kind, self.scheme, self.options)

    @property
    def option_values(self) -> Json:
        defaults = {name: option.default for name, option in all_options().items()}
        return {**defaults, **self.options}

    @property
    def scheme_digest(self) -> str:
        """It changes with any edit of the scheme, and the version only if labels have to follow."""
        return hashlib.sha256(json.dumps(self.scheme, sort_keys=True).encode()).hexdigest()[:16]

    def relabellings(self, since: int, *planned: Relabelling) -> list[Relabelling]:
        """Those that lead from that version of the scheme to the one that this row has.

        With `planned` ones, they lead to the version that those would make.
        """
        if since >= self.scheme_version and not planned:
            return []
        if len(self._relabellings) < self.scheme_version:
            del self._relabellings
        return changes_since(since, [*self._relabellings[: self.scheme_version], *planned])

    def relabel(self, data: Any, since: int) -> Any:
        """Labels, or a prediction's result, of an earlier version of the scheme, for today's."""
        for change in self.relabellings(since):
            data = self.get_kind().schemes.relabel(data, change)
        return data

    def name_now(self, name: str, since: int) -> str:
        for change in self.relabellings(since):
            name = change.name(name)
        return name

    @cached_property
    def _relabellings(self) -> list[Relabelling]:
        return [change.relabelling for change in self.scheme_changes.order_by("number")]


class SchemeChange(models.Model):
    """An edit of a scheme that earlier labels have to follow. See `Relabelling`."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="scheme_changes")
    number = models.PositiveIntegerField()  # the version that it made
    rules = models.JSONField()  # of that version, as `Scheme.to_rules` gives them
    moves = models.JSONField()
    retired = models.JSONField()
    splits_lists = models.BooleanField()
    restores = models.PositiveIntegerField(null=True)

    class Meta:
        constraints = (models.UniqueConstraint("project", "number", name="schemes_numbered"),)

    def __str__(self) -> str:
        return f"scheme change {self.number} of {self.project}"

    @property
    def relabelling(self) -> Relabelling:
        return Relabelling(
            scheme=Scheme.from_dict(self.rules),
            moves=self.moves,
            retired=self.retired,
            splits_lists=self.splits_lists,
            restores=self.restores,
        )


class SchemeEdit(models.Model):
    """One save of a scheme, with what it replaced."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="scheme_edits")
    scheme = models.JSONField()  # before it, as is the version
    scheme_version = models.PositiveIntegerField()
    digest = models.CharField(max_length=16)
    changes = models.JSONField()  # messages
    # Null for the command line.
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"scheme edit {self.pk} of {self.project}"


class Role(models.TextChoices):
    """Each may do all that the later ones may."""

    ADMIN = "admin"
    REVIEWER = "reviewer"
    ANNOTATOR = "annotator"


class Member(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    role = models.CharField(max_length=20, choices=Role)

    class Meta:
        constraints = (models.UniqueConstraint("project", "user", name="one_role_per_project"),)

    def __str__(self) -> str:
        return f"{self.user} in {self.project}"


class Invitation(models.Model):
    """A link by which one person joins."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    role = models.CharField(max_length=20, choices=Role)
    digest = models.CharField(max_length=64, unique=True)
    created_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"invitation {self.pk} to {self.project}"


class GuidelineVersion(models.Model):
    """One save of a project's guideline. The latest is in force."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="guidelines")
    number = models.PositiveIntegerField()
    text = models.TextField(blank=True)  # Markdown
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (models.UniqueConstraint("project", "number", name="guidelines_numbered"),)

    def __str__(self) -> str:
        return f"guideline {self.number} of {self.project}"


class Event(models.Model):
    """A line of a project's log: who took something back, or changed it. It outlives the project.

    It names an item by its number, never by its words, so that erasing leaves no copy here.
    """

    project = models.ForeignKey(Project, models.SET_NULL, null=True, related_name="events")
    # Null for the command line.
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=30)
    message = models.JSONField()
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.action} in {self.project}"
