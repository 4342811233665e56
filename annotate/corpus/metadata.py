"""Items' metadata in queries. A value is compared and grouped as text, so 2031 is "2031"."""

from typing import Any, NamedTuple

from django.db import connection
from django.db.models import Count, F, Func, TextField, Value
from django.db.models.functions import Coalesce

from annotate.corpus.models import Item
from annotate.projects.models import Project

MAX_LISTED = 200  # keys, or values of one key


class Counted(NamedTuple):
    name: str
    items: int


class ValueOf(Func):
    """Django's own key transform takes a key like "2031" for a place in a list."""

    output_field = TextField()

    def __init__(self, key: str, path: str) -> None:
        super().__init__(F(path))
        self.key = key

    def as_sql(self, compiler: Any, connection: Any, *args: Any, **extra: Any) -> Any:
        column, params = compiler.compile(self.source_expressions[0])
        if connection.vendor == "postgresql":
            return f"({column} ->> %s::text)", (*params, self.key)
        text = "CASE WHEN type IN ('true', 'false') THEN type ELSE CAST(value AS TEXT) END"
        return f"(SELECT {text} FROM json_each({column}) WHERE key = %s)", (*params, self.key)


def value_of(key: str, path: str = "metadata") -> ValueOf:
    """An expression for the value under this key, which is NULL where there is none."""
    return ValueOf(key, path)


def keys_of(project: Project) -> list[Counted]:
    """The commonest first. Withdrawn items do not count."""
    each = "jsonb_each" if connection.vendor == "postgresql" else "json_each"
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT entry.key, COUNT(*) FROM {Item._meta.db_table} item, "
            f"{each}(item.metadata) entry WHERE item.project_id = %s AND NOT item.is_withdrawn "
            "GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT %s",
            [project.pk, MAX_LISTED],
        )
        return [Counted(*row) for row in cursor.fetchall()]


def values_of(project: Project, key: str) -> list[Counted]:
    """The commonest first. Withdrawn items do not count."""
    items = project.items.in_corpus().annotate(value=value_of(key)).filter(value__isnull=False)
    rows = items.values_list("value").annotate(count=Count("pk")).order_by("-count", "value")
    return [Counted(*row) for row in rows[:MAX_LISTED]]


def group_of(key: str, path: str = "item__metadata") -> Coalesce:
    """As `value_of`, with "" where there is none."""
    return Coalesce(value_of(key, path), Value(""), output_field=TextField())
