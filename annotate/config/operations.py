"""Migration operations that Django lacks. Released migrations use them, so they never change."""

from typing import Any

from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.operations.base import Operation
from django.db.migrations.state import ProjectState


class TakeModel(Operation):
    """Moves a model from another app into this one. Its table is renamed, and no row is copied."""

    def __init__(self, old_app: str, name: str) -> None:
        self.old_app, self.name = old_app, name.lower()

    def describe(self) -> str:
        return f"Take {self.name} from {self.old_app}"

    def state_forwards(self, app_label: str, state: ProjectState) -> None:
        moved = state.models[self.old_app, self.name].clone()
        moved.app_label = app_label
        state.add_model(moved)
        target = f"{app_label}.{self.name}"
        for (app, model), referrer in state.models.items():
            for name, field in referrer.fields.items():
                _, _, args, options = field.deconstruct()
                if options.get("to") == f"{self.old_app}.{self.name}":
                    pointed: Any = type(field)(*args, **{**options, "to": target})
                    state.alter_field(app, model, name, pointed, preserve_default=True)
        state.remove_model(self.old_app, self.name)

    def database_forwards(
        self, app_label: str, schema_editor: BaseDatabaseSchemaEditor, *_: Any
    ) -> None:
        self._rename(schema_editor, self.old_app, app_label)

    def database_backwards(
        self, app_label: str, schema_editor: BaseDatabaseSchemaEditor, *_: Any
    ) -> None:
        self._rename(schema_editor, app_label, self.old_app)

    def _rename(self, editor: Any, old: str, new: str) -> None:
        editor.alter_db_table(None, f"{old}_{self.name}", f"{new}_{self.name}")
