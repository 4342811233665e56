"""Serializer fields whose shapes the kinds supply."""

from typing import Any

from drf_spectacular.utils import PolymorphicProxySerializer, extend_schema_field
from rest_framework import serializers

from annotate.messages import tr
from annotate.projects.kinds import Option, all_options, get_kind, kind_names
from inference.errors import WenmaiError


@extend_schema_field(
    {"type": "array", "items": {"type": "integer"}, "minItems": 2, "maxItems": 2},
    component_name="Place",
)
class PlaceField(serializers.ListField):
    """Half-open offsets into an item's paragraphs or sentences, run together."""

    child = serializers.IntegerField(min_value=0, max_value=2**31 - 1)

    def to_internal_value(self, data: Any) -> Any:
        place = tuple(super().to_internal_value(data))
        if len(place) != 2 or place[0] > place[1]:
            raise WenmaiError(tr("A place is two offsets, of which the first is not the larger."))
        return place


def schema_of(part: str) -> PolymorphicProxySerializer:
    """Describes JSON whose shape depends on the project's kind."""
    shapes: list[Any] = list(filter(None, (get_kind(k).schemas.get(part) for k in kind_names())))
    return PolymorphicProxySerializer(part.title(), shapes, resource_type_field_name=None)


def kind_field(part: str, **options: Any) -> Any:
    # A serializer copies its fields, which keeps a class's schema but not an instance's.
    @extend_schema_field(schema_of(part))
    class KindField(serializers.JSONField):
        pass

    return KindField(**options)


def option_fields(source: str | None = None, *, required: bool = True) -> dict[str, Any]:
    """A field for each option of each kind. `source` is the path of the dict that holds them."""
    return {
        name: _option_field(option, source=source and f"{source}.{name}", required=required)
        for name, option in all_options().items()
    }


def _option_field(option: Option, **arguments: Any) -> Any:
    if option.choices:
        return serializers.ChoiceField(option.choices, help_text=option.help, **arguments)
    return serializers.BooleanField(help_text=option.help, **arguments)
