import type { Placed, Point } from "./layout";
import { type Branch, spanOf } from "./spans";

export interface Drawn extends Branch {
  /** Per child. Absent where nuclei are not known yet. */
  nuclei?: boolean[];
  tone?: "selected" | "open" | "split" | "combine";
}

/** How far a label reaches to the left of its node. */
export const LABEL_OVERHANG = 6;
const ARROW = 7;

/** A thick edge with an arrowhead leads to a nucleus, and a thin one to a satellite. */
export function Edges({ placed }: { placed: Placed<Drawn>[] }) {
  return (
    <svg className="edges" aria-hidden>
      {placed.map(({ branch, ends, ...from }) => (
        <g key={spanOf(branch).join()} data-tone={branch.tone}>
          {ends.map((end, at) => {
            const [first, last] = branch.children[at];
            const isNucleus = branch.nuclei?.[at];
            const x = end.x - (isNucleus && first < last ? LABEL_OVERHANG : 0);
            return (
              <g key={at} data-nucleus={isNucleus || undefined}>
                <path d={elbow(from, { x: x - (isNucleus ? ARROW - 1 : 0), y: end.y })} />
                {isNucleus && (
                  <polygon
                    points={`${x},${end.y} ${x - ARROW},${end.y - 5} ${x - ARROW},${end.y + 5}`}
                  />
                )}
              </g>
            );
          })}
        </g>
      ))}
    </svg>
  );
}

function elbow(from: Point, to: Point): string {
  const radius = Math.min(8, to.x - from.x);
  const turn = to.y - Math.sign(to.y - from.y) * radius;
  return `M${from.x},${from.y}V${turn}Q${from.x},${to.y} ${from.x + radius},${to.y}H${to.x}`;
}
