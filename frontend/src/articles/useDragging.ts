import { type DragEvent, useState } from "react";

import { move, neighbours } from "./tree/gestures";
import { same } from "./tree/spans";
import type { Span } from "./types";
import type { Tree } from "./useTree";

/** Props that let a subtree be dragged onto a neighbour. Nothing else takes the drop. */
export function useDragging(tree: Tree, onMoved: (subtree: Span) => void) {
  const [dragged, setDragged] = useState<Span>();
  const targets = ([-1, 1] as const).flatMap((way) =>
    dragged ? neighbours(tree.nodes, dragged, way, tree.size) : [],
  );
  return {
    source: (span: Span) => ({
      draggable: true,
      onDragStart(event: DragEvent) {
        event.dataTransfer.setData("application/x-wenmai-span", span.join());
        setDragged(span);
      },
      onDragEnd: () => setDragged(undefined),
    }),
    target: (span: Span) =>
      dragged && targets.some((target) => same(target, span))
        ? {
            "data-target": true,
            onDragOver: (event: DragEvent) => event.preventDefault(),
            onDrop() {
              tree.apply(move(tree.scheme, tree.nodes, dragged, span));
              setDragged(undefined);
              onMoved(dragged);
            },
          }
        : {},
  };
}
