"""Takes in a model that was trained elsewhere. It is checked, and never run here."""

import shutil
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import IO

from annotate.accounts.models import User
from annotate.learning.models import ModelVersion
from annotate.learning.refusals import require_learner
from annotate.learning.storage import renaming, temporary_folder
from annotate.learning.versions import add_folder, describe_folder
from annotate.messages import tr
from annotate.projects.kinds import Kind
from annotate.projects.models import Project
from inference import DEFAULT_ENCODER
from inference.discourse.config import require_unit, unit_of
from inference.errors import SchemeError, WenmaiError
from inference.folders.header import ModelKind, has_encoder, opened
from inference.inspection import check_model
from inference.messages import listed
from inference.schemes import Scheme


class UntrustedEncoderError(WenmaiError):
    """It would have the workers read any folder, or download any model."""


def upload_zip(
    project: Project, file: IO[bytes], name: str, user: User
) -> tuple[ModelVersion, bool]:
    with temporary_folder(called=name) as folder:
        with (path := folder / "upload.zip").open("wb") as copy:
            shutil.copyfileobj(file, copy)
        with renaming(path, name):
            return upload_model(project, path, user)


def upload_model(project: Project, path: Path, user: User | None) -> tuple[ModelVersion, bool]:
    """The version, and whether it is new. A model that is there already has its files mended."""
    with temporary_folder(called=str(path)) as folder:
        _require_known_labels(project, unpack_checked(project.get_kind(), path, folder))
        version = ModelVersion(project=project, is_uploaded=True, **describe_folder(folder))
        if user and not user.is_superuser:
            _require_known_encoder(version)
        added = add_folder(version, folder, user)
    return added, added is version


def unpack_checked(kind: Kind, path: Path, target: Path) -> Scheme:
    """Returns the model's scheme."""
    require_learner(kind)
    assert kind.models.model_kind
    with opened(path, kind.models.model_kind) as (folder, header), renaming(folder, str(path)):
        _check(folder, kind.models.model_kind)
        shutil.copytree(folder, target, dirs_exist_ok=True, copy_function=shutil.copyfile)
    require_unit(header.unit, unit_of(kind.options))
    return header.scheme


def _check(folder: Path, kind: ModelKind) -> None:
    """That takes torch, which would stay in a web process for good, so another process does it."""
    if "torch" in sys.modules:
        check_model(folder, kind)
        return
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        pool.submit(check_model, folder, kind).result()


def _require_known_labels(project: Project, model_scheme: Scheme) -> None:
    """It may be a starter, or from before a change of the scheme: its predictions will follow."""
    kind = project.get_kind()
    known = {*kind.scheme.names, *kind.scheme.former, *kind.usual_scheme.names}
    known.update(*project.scheme_changes.values_list("moves", flat=True))
    if foreign := [name for name in model_scheme.names if name not in known]:
        raise SchemeError(
            tr(
                "The model's scheme does not match this project's, which has never had these "
                "labels: {names}. Add them to the scheme first.",
                names=listed(foreign),
            )
        )


def _require_known_encoder(version: ModelVersion) -> None:
    encoder = version.settings.get("encoder", DEFAULT_ENCODER)
    if not has_encoder(version.recipe, version.settings) and encoder != DEFAULT_ENCODER:
        raise UntrustedEncoderError(
            tr(
                "This model needs the encoder “{encoder}”, which the workers would have to "
                "load. Only a superuser may upload it.",
                encoder=encoder,
            )
        )
