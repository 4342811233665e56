"""A project's earlier schemes: what became of their labels, and going back to one."""

from collections import defaultdict
from dataclasses import dataclass, replace

from annotate.messages import tr
from annotate.projects.documents import Json
from annotate.projects.kinds import get_kind
from annotate.projects.models import Project, SchemeEdit
from annotate.work.schemes.edits import Edit, most_similar, names_of, plan
from inference.errors import SchemeError
from inference.schemes import Label, Scheme


@dataclass(frozen=True)
class Earlier:
    scheme: Json
    is_exact: bool  # or else the one asked for was not kept, and this is the earliest that was
    names: dict[str, str]  # by a label's name then, its own name now
    merged: dict[str, str]  # for each that has been merged, the label that took its uses


def earlier_scheme(project: Project, digest: str) -> Earlier:
    """For a draft that began from the scheme with this digest."""
    now, edits = project.get_kind().scheme, project.scheme_edits.order_by("pk")
    unchanged = SchemeEdit(
        scheme=project.scheme, scheme_version=project.scheme_version, digest=project.scheme_digest
    )
    known = unchanged if digest == unchanged.digest else edits.filter(digest=digest).last()
    edit, names, merged = known or edits.first() or unchanged, {}, dict[str, str]()
    for name, sources in _sources(project, edit).items():
        original = most_similar(now.label(name), sources)
        names[original.name] = name
        merged |= {one.name: name for one in sources if one is not original}
    return Earlier(edit.scheme, bool(known), names, merged)


def plan_undoing(project: Project, pk: int) -> Edit:
    """Back to the scheme as it was before this edit."""
    if not (edit := project.scheme_edits.filter(pk=pk).first()):
        raise SchemeError(tr("This project's scheme has no such change to undo."))
    whole, version = _back_to(project, edit), edit.scheme_version
    if version == project.scheme_version:
        return whole
    # Work of that version may use what was added to the scheme until the version ended.
    last = project.scheme_edits.filter(scheme_version=version).latest("pk")
    restoring = replace(_back_to(project, last).change, restores=version)
    rest = plan(get_kind(project.kind, last.scheme, project.options), edit.scheme)
    return replace(whole, steps=[restoring, *rest.steps], restores=version)


def _back_to(project: Project, edit: SchemeEdit) -> Edit:
    """The undoing for work that was saved since: renamings are reversed, and merges stay."""
    now, then = project.get_kind().scheme, Scheme.from_dict(edit.scheme)
    moves = {name: then.former[name] for name in names_of(now) if name in then.former}
    moves |= {
        name: most_similar(now.label(name), sources).name
        for name, sources in _sources(project, edit).items()
    }
    planned = plan(project.get_kind(), edit.scheme, moves)
    after = replace(planned.after, former={**planned.after.former, **then.former})
    return replace(planned, change=replace(planned.change, scheme=after))


def _sources(project: Project, edit: SchemeEdit) -> dict[str, list[Label]]:
    """For today's labels, those from before the edit that were renamed or merged into them."""
    found, now = defaultdict(list), project.get_kind().scheme
    for label in Scheme.from_dict(edit.scheme).all_labels:
        name = label.name
        for change in project.relabellings(edit.scheme_version):
            if name in change.retired:
                break
            name = change.name(name)
        else:
            if now.layer_of(name):
                found[name].append(label)
    return found
