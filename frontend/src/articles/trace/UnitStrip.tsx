import { useLocale } from "../strings";
import { show } from "../tree/spans";
import type { Step } from "../types";
import { ACTIONS, type Move, move, verdict } from "./replay";
import { useFigure } from "./useFigure";

const [LEFT, PITCH, BOX, MIDDLE, HEIGHT] = [76, 60, 48, 78, 156];
const [SHORTEST, LONGEST] = [8, 44];

const reveal = (arrow: SVGGElement | null) => {
  arrow?.scrollIntoView({ inline: "center", block: "nearest" });
};

/** The current units in a row. At each gap, an arrow's length is a module's confidence. */
export function UnitStrip({ step, onMove }: { step: Step; onMove?: (move: Move) => void }) {
  const { t } = useLocale();
  const width = LEFT + PITCH * step.units.length;
  return (
    <div className="strip" tabIndex={0} role="region" aria-label={t("trace.strip")}>
      <svg
        viewBox={`0 0 ${width} ${HEIGHT}`}
        style={{ maxWidth: width, minWidth: 0.75 * width }}
        role="img"
      >
        <title>{t("trace.units", { units: step.units.map(show).join(", ") })}</title>
        {step.units.map((unit, at) => (
          <g key={at} transform={`translate(${LEFT + PITCH * at} ${MIDDLE})`} className="unit">
            <rect y={-13} width={BOX} height={26} rx={6} />
            <text x={BOX / 2} y={4.5}>
              {show(unit)}
            </text>
          </g>
        ))}
        {ACTIONS.map((action) => (
          <g key={action} data-tone={action}>
            <text x={0} y={MIDDLE + 4 + (action === "split" ? -34 : 34)} className="module">
              {t(`trace.${action}`)}
            </text>
            {step[action].map((_, at) => {
              const outcome = verdict(step, action, at);
              return (
                <g
                  key={at}
                  transform={`translate(${LEFT + PITCH * at + (BOX + PITCH) / 2} ${MIDDLE})`}
                  ref={outcome === "taken" ? reveal : undefined}
                  className="arrow"
                  data-verdict={outcome}
                  cursor={onMove && "pointer"}
                  onClick={() => onMove?.(move(step, action, at))}
                >
                  <rect
                    x={-PITCH / 2}
                    y={action === "split" ? -MIDDLE : 13}
                    width={PITCH}
                    height={MIDDLE - 13}
                    rx={6}
                  />
                  <Arrow move={move(step, action, at)} />
                </g>
              );
            })}
          </g>
        ))}
      </svg>
    </div>
  );
}

/** A split points down into the gap; a combine forks up into the two units. */
function Arrow({ move }: { move: Move }) {
  const figure = useFigure();
  const tail = 14 + SHORTEST + move.confidence * (LONGEST - SHORTEST);
  const isSplit = move.action === "split";
  return (
    <>
      <path d={isSplit ? `M0,${-tail}V-12` : `M0,${tail}V22M-18,18V22H18V18`} />
      {isSplit ? (
        <polygon points="0,-8 -4,-16 4,-16" />
      ) : (
        [-18, 18].map((x) => <polygon key={x} points={`${x},13 ${x - 3.5},19 ${x + 3.5},19`} />)
      )}
      <text y={isSplit ? -tail - 5 : tail + 13}>{figure(move)}</text>
    </>
  );
}
