"""The database's own index of each entry's characters and pairs of characters."""

from typing import Any

from django.db import migrations

DELETE = (
    "INSERT INTO search_grams(search_grams, rowid, grams) "
    "VALUES ('delete', old.entry_id, old.grams);"
)
INSERT = "INSERT INTO search_grams(rowid, grams) VALUES (new.entry_id, new.grams);"
GRAMS = """string_to_array(grams, ' ') COLLATE "C" """
FORWARD = {
    "sqlite": [
        "CREATE VIRTUAL TABLE search_grams USING fts5(grams, content=search_words, "
        "content_rowid=entry_id, tokenize=ascii, detail=none, columnsize=0)",
        f"CREATE TRIGGER search_grams_insert AFTER INSERT ON search_words BEGIN {INSERT} END",
        f"CREATE TRIGGER search_grams_delete AFTER DELETE ON search_words BEGIN {DELETE} END",
    ],
    # For a common character the planner would split every row's grams, which it takes to be cheap.
    "postgresql": [
        f"CREATE INDEX search_grams ON search_words USING gin ({GRAMS})",
        "CREATE FUNCTION wenmai_entries_with(text[]) RETURNS bigint[] LANGUAGE sql STABLE "
        "SET enable_seqscan = off "
        f"AS $$ SELECT ARRAY(SELECT entry_id FROM search_words WHERE {GRAMS} @> $1) $$",
    ],
}
BACKWARD = {
    "sqlite": [
        "DROP TRIGGER search_grams_insert",
        "DROP TRIGGER search_grams_delete",
        "DROP TABLE search_grams",
    ],
    "postgresql": ["DROP FUNCTION wenmai_entries_with", "DROP INDEX search_grams"],
}


def running(statements: dict[str, list[str]]) -> Any:
    def run(_: Any, editor: Any) -> None:
        for statement in statements[editor.connection.vendor]:
            editor.execute(statement, None)

    return run


class Migration(migrations.Migration):
    dependencies = [("search", "0001_initial")]

    operations = [migrations.RunPython(running(FORWARD), running(BACKWARD))]
