"""What one finished text adds to a corpus's statistics."""

from collections import Counter
from collections.abc import Sequence

from annotate.projects.cases import Case, CaseRules


def count_cases(rules: CaseRules, lines: Sequence[str], cases: Sequence[Case]) -> dict[str, int]:
    """A key is a table's name and a row's, such as "depth 2". They add up over texts."""
    is_tree, leaves = rules.has_depth, sum(len(case.pieces) for case in cases) or 1
    counts = Counter(
        {
            "size texts": 1,
            "size lines": len(lines),
            "size characters": sum(len("".join(line.split())) for line in lines),
            "size cases": len(cases),
            f"length {leaves if is_tree else len(lines)}": 1,
        }
    )
    counts.update(f"label {case.label}" for case in cases)
    counts.update(f"width {case.size}" for case in cases)
    if is_tree:
        lists = sum(len(case.openings) > 1 for case in cases)
        counts.update({"size lists": lists, "size with_lists": int(lists > 0)})
        counts.update({"size leaves": leaves, "size binary": leaves - 1})
        counts.update(f"nuclearity {case.nuclearity}" for case in cases)
        counts.update(f"pair {case.nuclearity} {case.label}" for case in cases)
        counts.update(f"depth {case.depth}" for case in cases)
        counts[f"height {max((case.depth for case in cases), default=0)}"] = 1
    return dict(+counts)
