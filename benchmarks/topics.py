"""The learned topic sentences against the first-sentence rule, by 5-fold cross-validation.

Usage: python -m benchmarks.topics MCDTB_FOLDER [--out MODEL_FOLDER]

With --out, it instead learns from all the articles, and adds the result to that model's folder.
"""

import argparse
from pathlib import Path

from annotate.articles.summaries import overlap
from benchmarks.treebank import read_treebank
from inference.discourse.topics import fit_topics
from inference.discourse.trees.folds import assign_folds
from inference.discourse.trees.summary import topic_sentence

FOLDS = 5


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.topics")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--out", type=Path)
    options = parser.parse_args()
    articles = read_treebank(options.folder)
    if options.out:
        model = fit_topics(articles)
        assert model
        model.save(options.out)
        return
    rows = list[tuple[str | None, str, str]]()
    for fold in assign_folds(articles, FOLDS):
        model = fit_topics(one for at, one in enumerate(articles) if at not in fold)
        assert model
        for one in (articles[at] for at in fold):
            by_rule = map(topic_sentence, one.paragraphs)
            rows += zip(one.topics, by_rule, model.suggest(one), strict=True)
    print(f"{len(articles)} articles, {len(rows)} paragraphs\n\n| | exact | characters, F |")
    for at, name in enumerate(("first sentence", "learned")):
        pairs = [(right, suggested[at]) for right, *suggested in rows if right]
        exact = sum(right == suggested for right, suggested in pairs) / len(pairs)
        shared, total = map(sum, zip(*(overlap(*pair) for pair in pairs), strict=True))
        print(f"| {name} | {exact:.1%} | {100 * shared / total:.1f} |")


if __name__ == "__main__":
    main()
