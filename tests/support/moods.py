"""A third kind, which gives each line of a file a mood."""

from typing import ClassVar

from rest_framework import serializers

from annotate.projects.documents import Document
from annotate.projects.kinds import Kind, Option
from annotate.projects.rules import FileRules
from inference.errors import WenmaiError
from inference.schemes import Scheme


class LineSerializer(serializers.Serializer):
    line = serializers.CharField()


class MoodSerializer(serializers.Serializer):
    mood = serializers.CharField(allow_null=True)


class MoodFiles(FileRules):
    @property
    def writers(self):
        def write(documents):
            lines = (f"{one.content['line']}\t{one.labels['mood']}\n" for one in documents)
            yield "moods.tsv", map(str.encode, lines)

        return {"tsv": write}

    def read(self, source):
        for number, line in enumerate(source.text.splitlines(), 1):
            yield Document(
                source=f"{source.name}:{number}",
                stem=str(number),
                title=line,
                size=1,
                content={"line": line},
                original="",
                labels=None,
            )

    def outline(self, document):
        return "", [document.title]


class Moods(Kind):
    name = "moods"
    label_name = "mood"
    default_scheme = Scheme.from_dict(
        {"name": "moods", "labels": [{"name": "glad"}, {"name": "very sad"}], "default": "glad"}
    )
    schemas: ClassVar = {"content": LineSerializer, "labels": MoodSerializer}
    known_options: ClassVar = {"start_glad": Option(False, "Begin each line as glad.")}

    @property
    def files(self):
        return MoodFiles(self)

    def start_from(self, content, result):
        return {"mood": "glad" if self.options["start_glad"] else None}

    def clean(self, content, labels, *, complete):
        if labels["mood"] not in self.scheme:
            raise WenmaiError({"en": "That is no mood.", "zh": "没有这种情绪。"})
        return {"mood": labels["mood"]}

    def facts(self, labels):
        return {(0,): labels}
