from typing import Any

from rest_framework import serializers

from annotate.projects.fields import option_fields
from annotate.projects.kinds import kind_names
from annotate.projects.models import MAX_ANNOTATORS, Project, Role
from annotate.projects.scheme_serializers import SchemeOrNameField

MAX_LEASE_MINUTES = 7 * 24 * 60
MAX_PHRASES, MAX_PHRASE_LENGTH = 50, 50


def phrases(help_text: str) -> serializers.ListField:
    phrase = serializers.CharField(max_length=MAX_PHRASE_LENGTH)
    return serializers.ListField(child=phrase, max_length=MAX_PHRASES, help_text=help_text)


class CountsSerializer(serializers.Serializer[Any]):
    new = serializers.IntegerField()
    predicted = serializers.IntegerField()
    started = serializers.IntegerField()
    disputed = serializers.IntegerField()
    finished = serializers.IntegerField()


class NewProjectSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    kind = serializers.ChoiceField(kind_names(), default=kind_names()[0])
    has_starter = serializers.BooleanField(
        default=True, help_text="If off, the project has no model until one is trained or uploaded."
    )
    starter = serializers.CharField(
        required=False, allow_blank=True, help_text="One of `GET starters/`; blank is the usual."
    )
    scheme = SchemeOrNameField(
        required=False,
        help_text="A scheme, or the name of one of `GET schemes/`. By default, the unit's usual.",
    )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | option_fields(required=False)


class ProjectSettingsSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    description = serializers.CharField(
        max_length=10_000, allow_blank=True, help_text="Of the corpus, in Markdown, for releases."
    )
    licence = serializers.CharField(
        max_length=200, allow_blank=True, help_text="Of its releases, such as CC-BY-4.0."
    )
    citation = serializers.CharField(
        max_length=5000, allow_blank=True, help_text="How to cite it: BibTeX, or any text."
    )
    is_archived = serializers.BooleanField(help_text="It can be read, and not changed.")
    order = serializers.ChoiceField(Project.Order.choices, help_text="Of the queue.")
    lease_minutes = serializers.IntegerField(min_value=1, max_value=MAX_LEASE_MINUTES)
    double_percent = serializers.IntegerField(
        min_value=0, max_value=100, help_text="Of items, which go to several people."
    )
    overlap = serializers.IntegerField(
        min_value=2, max_value=MAX_ANNOTATORS, help_text="How many people those items go to."
    )
    assigned_only = serializers.BooleanField(help_text="The queue gives only assigned items.")
    openers = phrases("That open the passage to take from an imported judgment.")
    closers = phrases("That close it.")
    blind_percent = serializers.IntegerField(
        min_value=0, max_value=100, help_text="Of items, annotated without the prediction."
    )
    pass_percent = serializers.IntegerField(
        min_value=0, max_value=100, help_text="In practice, before an annotator's queue opens."
    )
    pass_items = serializers.IntegerField(
        min_value=1, max_value=20, help_text="How many of their last attempts that is the mean of."
    )
    check_percent = serializers.IntegerField(
        min_value=0, max_value=50, help_text="Of an annotator's items, which are hidden checks."
    )
    retrain_every = serializers.IntegerField(
        min_value=0, max_value=1_000_000, help_text="Finished items between runs; 0 is never."
    )
    activate_better = serializers.BooleanField(
        help_text="Activate a new version by itself, if it is better on the held-out items."
    )

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | option_fields()


class ProjectSerializer(ProjectSettingsSerializer):
    id = serializers.IntegerField()
    kind = serializers.ChoiceField(kind_names())
    role = serializers.ChoiceField(Role.choices, read_only=True)
    is_admin = serializers.BooleanField(read_only=True)
    counts = CountsSerializer(read_only=True)
    formats = serializers.ListField(
        child=serializers.CharField(), help_text="Those that can hold its scheme and its unit."
    )
    recipes = serializers.ListField(child=serializers.CharField(), help_text="That it can train.")
    scheme_digest = serializers.CharField(help_text="It changes with any edit of the scheme.")
    created_at = serializers.DateTimeField()
