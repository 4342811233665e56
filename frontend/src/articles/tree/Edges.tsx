import type { Grid, Placed, Point } from "./layout";
import { type Branch, spanOf } from "./spans";

export interface Drawn extends Branch {
  /** Per child. Absent where nuclei are not known yet. */
  nuclei?: boolean[];
  tone?: "selected" | "open" | "split" | "combine" | "first" | "second" | "rejected";
}

const ARROW = 7;

/** A thick edge with an arrowhead leads to a nucleus, and a thin one to a satellite. */
export function Edges({ placed, grid }: { placed: Placed<Drawn>[]; grid: Grid }) {
  return placed.map(({ branch, ends, ...from }) => (
    <g key={spanOf(branch).join()} data-tone={branch.tone}>
      {ends.map((end, at) => {
        const isNucleus = branch.nuclei?.[at];
        const x = end.x - (end.x < grid.width ? grid.overhang : 0);
        const hasArrow = isNucleus && x - from.x >= ARROW; // a deep tree leaves no room
        return (
          <g key={at} data-nucleus={isNucleus || undefined}>
            <path
              d={elbow(from, { x: hasArrow ? x - ARROW + 1 : end.x, y: end.y })}
              fill="none"
              strokeWidth={isNucleus ? 2.5 : 1}
            />
            {hasArrow && (
              <polygon
                points={`${x},${end.y} ${x - ARROW},${end.y - 5} ${x - ARROW},${end.y + 5}`}
                stroke="none"
              />
            )}
          </g>
        );
      })}
    </g>
  ));
}

function elbow(from: Point, to: Point): string {
  const radius = Math.min(8, to.x - from.x);
  const turn = to.y - Math.sign(to.y - from.y) * radius;
  return `M${from.x},${from.y}V${turn}Q${from.x},${to.y} ${from.x + radius},${to.y}H${to.x}`;
}
