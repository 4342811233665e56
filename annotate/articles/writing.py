"""The formats that articles are exported in, and what each can hold."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from annotate.articles.documents import to_article
from annotate.formats import dis, disrpt, jsonl, rsd
from annotate.formats.article import Article
from annotate.formats.article_records import to_fields
from annotate.formats.mcdtb import writer as mcdtb
from annotate.formats.names import UniqueNames
from annotate.formats.rs3 import writer as rs3
from annotate.formats.rs3.structure import SPAN, is_rs3
from annotate.messages import tr
from annotate.projects.documents import Document, Excerpt, Files
from inference.errors import Message
from inference.messages import listed
from inference.schemes import MCDTB, Scheme

NAMED = 8  # relations in a message


class FileFormat(NamedTuple):
    """One that has a file for each article."""

    suffix: str
    write: Callable[[Article], bytes]
    losses: Callable[[Article], Sequence[Message]] | None = None


def _write_mcdtb(article: Article) -> bytes:
    return mcdtb.write(replace(article, original="") if is_rs3(article.original) else article)


FILE_FORMATS = {
    "mcdtb": FileFormat(".xml", _write_mcdtb),
    "rs3": FileFormat(".rs3", rs3.write, rs3.losses),
    "rs4": FileFormat(".rs4", rs3.write, rs3.losses),
    "dis": FileFormat(".dis", dis.write, dis.losses),
    "rsd": FileFormat(".rsd", rsd.write, rsd.losses),
}
FORMATS = (*FILE_FORMATS, "disrpt", "jsonl")
HOLD_FORESTS = ("rs3", "rs4", "jsonl")
HOLD_SUMMARIES = ("mcdtb", "jsonl")


def write(format: str, scheme: Scheme, documents: Iterable[Document]) -> Files:
    articles = ((document, to_article(document, scheme)) for document in documents)
    if file_format := FILE_FORMATS.get(format):
        names = UniqueNames()
        for document, article in articles:
            name = names.take(article.stem, file_format.suffix)
            yield name, [Excerpt(file_format.write(article), document)]
    elif format == "disrpt":
        yield from _write_disrpt(articles)
    else:
        lines = (Excerpt(jsonl.write(to_fields(one)), document) for document, one in articles)
        yield "articles.jsonl", lines


def _write_disrpt(articles: Iterable[tuple[Document, Article]]) -> Files:
    names, relations = UniqueNames(), [Excerpt(disrpt.HEADER)]
    tokens: list[Excerpt] = []
    for document, article in articles:
        name = names.take("_".join(article.stem.split()), "")
        relations.append(Excerpt(disrpt.write_relations(article, name), document))
        tokens.append(Excerpt(b"\n" * bool(tokens) + disrpt.write_tokens(article, name), document))
    yield "articles.rels", relations
    yield "articles.tok", tokens


def losses(format: str, scheme: Scheme, document: Document) -> Sequence[Message]:
    file_format = FILE_FORMATS.get(format)
    return (
        file_format.losses(to_article(document, scheme))
        if file_format and file_format.losses
        else ()
    )


def obstacle(format: str, scheme: Scheme, *, is_segmented: bool) -> Message | None:
    """Why the format cannot hold such a project's trees."""
    if format == "mcdtb" and is_segmented:
        return tr("Its trees are of paragraphs, and these are not.")
    if format == "mcdtb" and (
        foreign := [n for n in scheme.differences(MCDTB) if _exceeds(scheme, n)]
    ):
        return tr(
            "It has only MCDTB's relations and their rules, which these are not: {names}.",
            names=_some(foreign),
        )
    if format == "dis" and (unfit := list(filter(dis.UNFIT_NAME.search, scheme.names))):
        return tr(
            "A relation's name there has no space or bracket, and is not “span”. Rename these: "
            "{names}.",
            names=_some(unfit),
        )
    if format in ("rs3", "rs4") and SPAN in scheme:
        return tr("It uses the name “span” for a nucleus. Rename that relation.")
    return None


def _exceeds(scheme: Scheme, name: str) -> bool:
    """Whether it allows a node that MCDTB does not."""
    if name not in scheme or name not in MCDTB:
        return name in scheme
    label, theirs = scheme[name], MCDTB[name]
    return label.is_nary > theirs.is_nary or not set(label.centers) <= set(theirs.centers)


def _some(names: Sequence[str]) -> Message:
    return listed(names if len(names) <= NAMED else [*names[:NAMED], "…"])
