"""Someone who knows the right tree, and corrects the page by keyboard alone, from the top down."""

from collections import deque

from playwright.sync_api import expect

from inference.discourse.trees.tree import Node, by_span, top_down
from inference.schemes import ALL, MCDTB
from tests.support.pages import look, settle


class Typist:
    def __init__(self, page):
        self.page, self.keystrokes, self.gestures = page, 0, 0

    def correct(self, work, gold):
        """Bring the open article to `gold`, submit it and go on."""
        self.size, self.selected = len(work["content"]["paragraphs"]), None
        self.see(work["prediction"]["result"])
        for _ in range(5 * self.size):
            wrong = [node for node in top_down(gold) if self.nodes.get(node.span) != node]
            if not wrong:
                look(self.page)
                self.press("a")
                return self.confirm_summary()
            self.mend(self.nodes[wrong[0].span], wrong[0])
        raise AssertionError(f"{work['source']} does not come right")

    def confirm_summary(self):
        expect(dialog := self.page.get_by_role("dialog")).to_be_visible()
        while dialog.count():
            look(self.page)
            self.press("Enter")

    def mend(self, shown, right):
        first, last = right.span
        if shown.children == right.children:
            self.go_to(right.span)
            self.relabel(shown, right)
            # If the label completed a chain, the list that it became is selected.
            self.selected = next(
                node.span
                for node in reversed(top_down(self.nodes.values()))
                if node.span[0] <= first and last <= node.span[1]
            )
        elif len(right.children) == 2:
            self.go_to(right.span)
            taken = shown.children[0][1] if len(shown.children) == 2 else None
            gaps = [gap for gap in range(first, last) if gap != taken]
            at = gaps.index(right.children[0][1])
            choice = [str(at + 1)] if at < 9 else ["ArrowUp"] * (len(gaps) - at) + ["Enter"]
            self.gesture("s", *(choice if len(gaps) > 1 else []))
        elif absent := [c for c in right.children if c[0] < c[1] and c not in self.nodes]:
            start, end = absent[0]
            self.go_to((start, start))
            self.gesture(*["Shift+ArrowDown"] * (end - start), "g")
            self.selected = absent[0]
        else:
            self.go_to(next(child for child in shown.children if child not in right.children))
            self.gesture("Delete")
            self.selected = right.span

    def relabel(self, shown, right):
        if shown.relation == right.relation:
            return self.gesture("b" if right.center == ALL else "f")
        best = self.rankings[right.span]
        if right.relation in best[:3] and len(right.children) == 2:
            return self.gesture(str(best.index(right.relation) + 1))
        names = dict.fromkeys([*best, *MCDTB.names])
        listed = [name for name in names if len(right.children) == 2 or name in MCDTB.nary]
        if right.relation in listed[:9]:
            return self.gesture("r", str(listed.index(right.relation) + 1))
        return self.gesture("r", MCDTB[right.relation].key, "Enter")

    def see(self, parse):
        nodes = [Node.from_dict(node) for node in parse["nodes"]]
        self.nodes = by_span(nodes)
        self.rankings = {
            node.span: [ranked["relation"] for ranked in data["ranking"]]
            for node, data in zip(nodes, parse["nodes"], strict=True)
        }

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        self.keystrokes += len(keys)

    def gesture(self, *keys):
        with self.page.expect_response("**/reparse/") as answer:
            self.press(*keys)
        self.see(answer.value.json())
        self.gestures += 1
        settle(self.page)

    def go_to(self, span):
        """By the fewest keys."""
        paths, queue = {self.selected: []}, deque([self.selected])
        while span not in paths:
            at = queue.popleft()
            for key, reached in self.moves(at).items():
                if reached not in paths:
                    paths[reached] = [*paths[at], key]
                    queue.append(reached)
        self.press(*paths[span])
        self.selected = span
        name = f"Paragraph {span[0]}" if span[0] == span[1] else f"Paragraphs {span[0]}–{span[1]}"
        expect(self.page.get_by_role("heading", name=name, exact=True)).to_be_visible()

    def moves(self, at):
        """Where the guide says that each key leads."""
        spans = [node.span for node in top_down(self.nodes.values())]
        moves = {"Home": (1, 1), "End": (self.size, self.size), "j": spans[0], "k": spans[-1]}
        if at is None:
            return moves
        above, below = max(at[0] - 1, 1), min(at[1] + 1, self.size)
        if node := self.nodes.get(at):
            above, below = node.children[0][1], node.children[1][0]
            moves["ArrowRight"] = node.children[0]
        order = sorted({*spans, at}, key=lambda span: (span[0], -span[1]))
        moves["j"], moves["k"] = [*order, spans[0]][order.index(at) + 1], order[order.index(at) - 1]
        parent = next((s for s in spans if at in self.nodes[s].children), at)
        return moves | {"ArrowUp": (above, above), "ArrowDown": (below, below), "ArrowLeft": parent}
