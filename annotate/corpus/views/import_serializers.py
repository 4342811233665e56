from typing import Any

from rest_framework import serializers

from annotate.config.api import MessageSerializer
from annotate.formats.options import ENCODINGS, TAKES


class ReadOptionsSerializer(serializers.Serializer[Any]):
    """What is null or left out is found from the file."""

    encoding = serializers.ChoiceField(ENCODINGS, required=False, allow_null=True)
    text_column = serializers.CharField(required=False, allow_null=True, max_length=200)
    first_line_is_title = serializers.BooleanField(required=False, allow_null=True)
    take = serializers.ChoiceField(TAKES, required=False, help_text="Of each judgment.")


class ReadingSerializer(serializers.Serializer[Any]):
    options = ReadOptionsSerializer(required=False)
    files = serializers.DictField(
        child=ReadOptionsSerializer(), required=False, help_text="Options of their own, by name."
    )

    def validate_files(self, files: dict[str, Any]) -> dict[str, Any]:
        for name in files:
            serializers.CharField().run_validation(name)  # it is stored with the job
        return files


class FilesSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), allow_empty=False
    )


class GoldSerializer(serializers.Serializer[Any]):
    gold = serializers.BooleanField(default=False, help_text="Take their labels as finished work.")


class ImportSerializer(FilesSerializer, GoldSerializer, ReadOptionsSerializer):
    """Files, and how all of them are to be read."""


class UploadImportSerializer(ReadingSerializer, GoldSerializer):
    pass


class UploadSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()


class DocumentPreviewSerializer(serializers.Serializer[Any]):
    source = serializers.CharField()  # type: ignore[assignment]
    heading = serializers.CharField(help_text="Its title, and an article's dateline.")
    lines = serializers.ListField(child=serializers.CharField(), help_text="The first, shortened.")
    size = serializers.IntegerField(help_text="How many paragraphs or sentences it has.")
    is_labelled = serializers.BooleanField()
    note = MessageSerializer(allow_null=True)


class FilePreviewSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    encoding = serializers.ChoiceField(ENCODINGS, allow_null=True)
    columns = serializers.ListField(child=serializers.CharField())
    text_column = serializers.CharField(allow_null=True)
    documents = DocumentPreviewSerializer(many=True)
    refusals = MessageSerializer(many=True)
    has_more = serializers.BooleanField(help_text="It holds more than is shown.")


class PreviewSerializer(serializers.Serializer[Any]):
    files = FilePreviewSerializer(many=True)
    has_more = serializers.BooleanField(help_text="There are more files than are shown.")
