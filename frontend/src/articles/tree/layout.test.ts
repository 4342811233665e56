import fc from "fast-check";
import { expect, test } from "vitest";

import { anyTree, SEEDED, SIZE } from "./fixtures";
import { columns, place } from "./layout";

const rows = Array.from({ length: SIZE }, (_, at) => ({ top: 100 * at, bottom: 100 * at + 70 }));

test("each label has a gap of its own, and every edge runs towards the text", () => {
  fc.assert(
    fc.property(anyTree, (nodes) => {
      const placed = place(nodes, rows, columns(nodes, SIZE, 100));
      expect(new Set(placed.map(({ y }) => y)).size).toBe(nodes.length);
      for (const { x, ends } of placed) {
        expect(x).toBeGreaterThan(0);
        for (const end of ends) expect(end.x).toBeGreaterThan(x);
      }
    }),
    SEEDED,
  );
});

test("an edit does not move the text", () => {
  const { width } = columns([], SIZE, 100);
  fc.assert(
    fc.property(anyTree, (nodes) => columns(nodes, SIZE, 100).width === width),
    SEEDED,
  );
});
