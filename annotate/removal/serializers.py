from typing import Any

from rest_framework import serializers

from annotate.jobs.serializers import JobSerializer
from annotate.work.item_serializers import SelectionSerializer


class BatchSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    created_at = serializers.DateTimeField()
    created_by = serializers.CharField(allow_null=True, help_text="Null for the command line.")
    first_source = serializers.CharField(allow_null=True)
    items = serializers.IntegerField(source="item_count")
    additions = serializers.IntegerField(
        source="addition_count", help_text="Labels and predictions for texts that were there."
    )


class PastImportSerializer(serializers.Serializer[Any]):
    name = serializers.CharField(help_text="Of its first file. Empty if that is no longer known.")
    files = serializers.IntegerField(source="file_count", help_text="How many, if that is known.")
    created_at = serializers.DateTimeField(source="origin.created_at")
    created_by = serializers.CharField(source="origin.created_by", allow_null=True)
    job = JobSerializer(allow_null=True, help_text="Null for the command line.")
    batch = BatchSerializer(allow_null=True, help_text="Null if there is nothing to undo.")
    is_undone = serializers.BooleanField()


class UndoingSerializer(serializers.Serializer[Any]):
    untouched = serializers.IntegerField(help_text="Texts that are deleted.")
    worked_on = serializers.IntegerField(help_text="Texts that are withdrawn, unless delete_work.")
    additions = serializers.IntegerField(help_text="What is removed from earlier texts.")
    built_on = serializers.IntegerField(help_text="What stays, since someone worked from it.")
    parts = serializers.IntegerField(help_text="Earlier texts that lose the part that it gave.")
    protected = serializers.IntegerField(help_text="Those that lose the protection that it gave.")


class UndoSerializer(serializers.Serializer[Any]):
    delete_work = serializers.BooleanField(
        required=False, help_text="Delete the texts that were worked on too, with that work."
    )


class ErasureSerializer(serializers.Serializer[Any]):
    items = serializers.IntegerField()
    titles = serializers.ListField(child=serializers.CharField(), help_text="Of the first few.")
    earlier_texts = serializers.IntegerField()
    annotations = serializers.IntegerField()
    notes = serializers.IntegerField()
    predictions = serializers.IntegerField()
    uploads = serializers.IntegerField(help_text="All the uploaded files that the project keeps.")
    releases = serializers.ListField(child=serializers.CharField(), help_text="They are deleted.")
    stopped_jobs = serializers.IntegerField()
    models = serializers.ListField(
        child=serializers.IntegerField(), help_text="Versions that learned from them. They stay."
    )
    copies_elsewhere = serializers.IntegerField(help_text="In other projects. They stay.")
    rewrites_database = serializers.BooleanField(
        help_text="False on PostgreSQL, whose files keep deleted rows until they are written over."
    )


class ConfirmationSerializer(serializers.Serializer[Any]):
    confirm = serializers.CharField(help_text="The project's name.")


class EraseSerializer(SelectionSerializer, ConfirmationSerializer):
    count = serializers.IntegerField(
        required=False, help_text="The preview's `items`. If that has changed, nothing is erased."
    )
