from typing import Any

from django.db.models import BigIntegerField
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from annotate.config.api import MessageSerializer
from annotate.corpus.arrivals import MAX_SOURCE_LENGTH
from annotate.corpus.models import Omissions, Part
from annotate.corpus.omissions import shown_pieces
from annotate.formats.options import ENCODINGS, TAKES
from annotate.formats.pseudonyms.replacing import MAX_WISH, MAX_WISHES, MIN_WISH, TYPES, Wishes
from annotate.messages import tr
from annotate.projects.documents import Json
from inference.errors import WenmaiError

MAX_PATH_LENGTH = 1000


def spans(help_text: str) -> serializers.ListField:
    span = serializers.ListField(
        child=serializers.IntegerField(min_value=0), min_length=2, max_length=2
    )
    return serializers.ListField(child=span, help_text=help_text)


def _names(help_text: str) -> serializers.ListField:
    name = serializers.CharField(min_length=MIN_WISH, max_length=MAX_WISH)
    return serializers.ListField(
        child=name, max_length=MAX_WISHES, required=False, help_text=help_text
    )


class ReadOptionsSerializer(serializers.Serializer[Any]):
    """What is null or left out is found from the file."""

    encoding = serializers.ChoiceField(ENCODINGS, required=False, allow_null=True)
    text_column = serializers.CharField(required=False, allow_null=True, max_length=200)
    first_line_is_title = serializers.BooleanField(required=False, allow_null=True)
    article_per_line = serializers.BooleanField(required=False, allow_null=True)
    take = serializers.ChoiceField(TAKES, required=False, help_text="Of each judgment.")


class UnfoundSerializer(serializers.Serializer[Any]):
    keep_unfound = serializers.BooleanField(
        required=False, help_text="Keep a judgment without facts, to choose its passages by hand."
    )


class WishesSerializer(serializers.Serializer[Any]):
    add = _names("Names to replace, which were not found.")
    spare = _names("Words to leave as they are.")
    keep_officials = serializers.BooleanField(
        required=False, help_text="Leave the names of judges, clerks, prosecutors and lawyers."
    )

    def validate(self, form: dict[str, Any]) -> Wishes:
        return Wishes(**form)


class TallySerializer(serializers.Serializer[Any]):
    old = serializers.CharField()
    new = serializers.ListField(child=serializers.CharField(), help_text="By judgment.")
    type = serializers.CharField(help_text=f"One of: {', '.join(TYPES)}.")
    places = serializers.IntegerField()


class ReplacementSerializer(serializers.Serializer[Any]):
    start = serializers.IntegerField()
    end = serializers.IntegerField()
    new = serializers.CharField()


class ReadingSerializer(UnfoundSerializer):
    pseudonyms = WishesSerializer(
        required=False, allow_null=True, help_text="With it, judgments get pseudonyms."
    )
    options = ReadOptionsSerializer(required=False)
    files = serializers.DictField(
        child=ReadOptionsSerializer(), required=False, help_text="Options of their own, by name."
    )

    def validate_files(self, files: dict[str, Any]) -> dict[str, Any]:
        for name in files:
            serializers.CharField().run_validation(name)  # it is stored with the job
        return files


class PreviewOptionsSerializer(ReadingSerializer):
    file = serializers.IntegerField(
        min_value=0, required=False, help_text="The first file to show documents of, from 0."
    )
    skip = serializers.IntegerField(
        min_value=0, required=False, help_text="How many of its documents to pass over."
    )


class FilesSerializer(serializers.Serializer[Any]):
    files = serializers.ListField(
        child=serializers.FileField(allow_empty_file=True), allow_empty=False
    )
    paths = serializers.ListField(
        child=serializers.CharField(max_length=MAX_PATH_LENGTH),
        required=False,
        help_text="Each file's name with its folders, such as train/a.xml.",
    )

    def validate(self, form: dict[str, Any]) -> dict[str, Any]:
        if len(form.get("paths") or form["files"]) != len(form["files"]):
            raise WenmaiError(tr("“paths” must name each of the files."))
        return form


class GoldSerializer(serializers.Serializer[Any]):
    gold = serializers.BooleanField(default=False, help_text="Take their labels as finished work.")
    protect = serializers.BooleanField(
        required=False, help_text="With `gold`: a change is a proposal until it is approved."
    )
    predictions = serializers.CharField(
        required=False,
        max_length=MAX_SOURCE_LENGTH,
        help_text="Take their labels as the predictions of a system with this name.",
    )


class ImportSerializer(FilesSerializer, GoldSerializer, ReadOptionsSerializer, UnfoundSerializer):
    """Files, and how all of them are to be read."""

    pseudonymise = serializers.BooleanField(required=False, help_text="Judgments get pseudonyms.")


class UploadImportSerializer(ReadingSerializer, GoldSerializer):
    choices = serializers.DictField(
        child=spans("The sentences, in order."),
        required=False,
        help_text="What to annotate of a judgment, by its sheet's key in the preview.",
    )

    def validate_choices(self, choices: dict[str, Any]) -> dict[str, Any]:
        return self.validate_files(choices)


class UploadSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()


class PieceSerializer(serializers.Serializer[Any]):
    """Something that is left out of a text."""

    text = serializers.CharField()
    reason = MessageSerializer()
    length = serializers.IntegerField()
    is_in_item = serializers.BooleanField(
        help_text="The item shows it in grey, and `text` is only its beginning."
    )


class SectionSerializer(serializers.Serializer[Any]):
    start = serializers.IntegerField()
    name = MessageSerializer()


class SheetSerializer(serializers.Serializer[Any]):
    """A whole judgment. Spans are half-open, in code points."""

    key = serializers.CharField()
    text = serializers.CharField()
    sections = SectionSerializer(many=True)
    passages = spans("Those that the reader chose.")
    sentences = spans("Of all the text, chosen or not.")
    replacements = ReplacementSerializer(many=True, help_text="What will be stored instead.")


class DocumentPreviewSerializer(serializers.Serializer[Any]):
    source = serializers.CharField(source="document.source")  # type: ignore[assignment]
    heading = serializers.CharField(help_text="Its title, and an article's dateline.")
    lines = serializers.ListField(child=serializers.CharField(), help_text="The first, shortened.")
    size = serializers.IntegerField(help_text="How many paragraphs or sentences it has.")
    is_labelled = serializers.BooleanField()
    part = serializers.ChoiceField(Part.choices, allow_null=True)
    note = MessageSerializer(allow_null=True, source="document.note")
    warnings = MessageSerializer(many=True, source="document.warnings")
    duplicate = MessageSerializer(allow_null=True)
    likeness = MessageSerializer(allow_null=True, help_text="If it is a near-duplicate.")
    left_out = PieceSerializer(many=True, help_text="The first pieces.")
    left_out_count = serializers.IntegerField()
    sheet = SheetSerializer(allow_null=True)


class FileCountsSerializer(serializers.Serializer[Any]):
    """Of the documents that were read for the preview."""

    read = serializers.IntegerField()
    refused = serializers.IntegerField()
    unsure = serializers.IntegerField()
    duplicate = serializers.IntegerField()
    labelled = serializers.IntegerField()


class FilePreviewSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    encoding = serializers.ChoiceField(ENCODINGS, allow_null=True)
    columns = serializers.ListField(child=serializers.CharField())
    text_column = serializers.CharField(allow_null=True)
    documents = DocumentPreviewSerializer(many=True, help_text="The unsure ones first.")
    refusals = MessageSerializer(many=True, help_text="The first.")
    counts = FileCountsSerializer()
    is_read_whole = serializers.BooleanField()
    has_more = serializers.BooleanField(help_text="It holds more than is shown.")


class PreviewSerializer(serializers.Serializer[Any]):
    files = FilePreviewSerializer(many=True, help_text="Those with refusals, then doubts, first.")
    has_more = serializers.BooleanField(help_text="There are more files, which were not read.")
    has_passages = serializers.BooleanField(help_text="Passages of the texts are chosen.")
    replaced = TallySerializer(many=True, help_text="In what was read. Only the first 1,000.")
    adoption = MessageSerializer(
        allow_null=True, help_text="How a project without texts would change for these files."
    )


class OmissionsFilterSerializer(serializers.Serializer[Any]):
    job = serializers.IntegerField(
        min_value=1,
        max_value=BigIntegerField.MAX_BIGINT,
        required=False,
        help_text="Of this import alone.",
    )


class OmissionsSerializer(serializers.Serializer[Any]):
    item = serializers.IntegerField(source="item_id")
    source = serializers.CharField(source="item.source")  # type: ignore[assignment]
    pieces = serializers.SerializerMethodField()

    @extend_schema_field(PieceSerializer(many=True))
    def get_pieces(self, omissions: Omissions) -> list[Json]:
        return shown_pieces(omissions)
