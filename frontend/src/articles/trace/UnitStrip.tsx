import { useLayoutEffect, useRef } from "react";

import { characters } from "../../ui/offsets";
import { once } from "../../ui/once";
import { type Leaf, textOf } from "../tree/leaves";
import { show } from "../tree/spans";
import type { Step } from "../types";
import { ACTIONS, type Move, move, taken, verdicts } from "./replay";
import { useLocale } from "./strings";
import { useFigure } from "./useFigure";

/** A unit's box holds its number, or that and two lines of its text. */
const [BARE, WORDED] = [
  { width: 56, height: 28 },
  { width: 128, height: 64 },
];
const [BETWEEN, PER_LINE] = [12, 8];
/** An arrow's length, and the room for the longest with its figure. */
const [SHORTEST, LONGEST, ARROWS] = [10, 42, 64];

interface Props {
  step: Step;
  /** If given, each unit shows some of its text. */
  leaves?: Leaf[];
  /** Which of the step's gaps to keep in view. By default, the one that was taken. */
  aimed?: number;
  onMove?: (move: Move) => void;
}

/** The current units in a row. At each gap, an arrow's length is a module's confidence. */
export function UnitStrip({ step, leaves, aimed, onMove }: Props) {
  const { t } = useLocale();
  const box = leaves ? WORDED : BARE;
  const [pitch, edge] = [box.width + BETWEEN, box.height / 2];
  const [width, height] = [pitch * step.units.length - BETWEEN, 2 * (edge + ARROWS)];
  const verdict = verdicts(step);

  const scroller = useRef<HTMLDivElement>(null);
  const gap = aimed ?? taken(step).at;
  useLayoutEffect(() => {
    const view = scroller.current;
    if (!view) return;
    const x = pitch * (gap + 1) - view.scrollLeft;
    if (x < pitch || view.clientWidth - pitch < x) view.scrollLeft += x - view.clientWidth / 2;
  }, [step, gap, pitch]);

  return (
    <div className="strip">
      <div className="modules" style={{ height }} aria-hidden>
        {ACTIONS.map((action) => (
          <b key={action} data-tone={action}>
            {t(`trace.${action}`)}
          </b>
        ))}
      </div>
      <div
        className="units"
        ref={scroller}
        tabIndex={0}
        role="region"
        aria-label={t("trace.strip")}
      >
        <svg
          {...{ width, height, viewBox: `0 ${-height / 2} ${width} ${height}` }}
          role="img"
          aria-label={t("trace.units", { units: step.units.map(show).join(", ") })}
        >
          {step.units.map((unit, at) => (
            <g key={at} transform={`translate(${pitch * at} ${-edge})`} className="unit">
              <rect {...box} rx={6} />
              <text x={box.width / 2} y={19}>
                {show(unit)}
              </text>
              {leaves && <Words text={textOf(leaves, unit)} x={box.width / 2} />}
            </g>
          ))}
          {ACTIONS.map((action) => (
            <g key={action} data-tone={action}>
              {step[action].map((_, at) => (
                <g
                  key={at}
                  transform={`translate(${pitch * (at + 1) - BETWEEN / 2} ${action === "split" ? -edge : edge})`}
                  className="arrow"
                  data-verdict={verdict(action, at)}
                  cursor={onMove && "pointer"}
                  onClick={once(() => onMove?.(move(step, action, at)))}
                >
                  <rect
                    {...{ x: -34, y: action === "split" ? -ARROWS : 0, rx: 6 }}
                    {...{ width: 68, height: ARROWS }}
                  />
                  <Arrow move={move(step, action, at)} />
                </g>
              ))}
            </g>
          ))}
        </svg>
      </div>
    </div>
  );
}

/** A text in two lines. Of a longer one, they are how it begins and how it ends. */
function Words({ text, x }: { text: string; x: number }) {
  // GCDT's spaces between words would take a third of the room.
  const all = characters(text.trim().replace(/(?<![ -~]) | (?![ -~])/g, ""));
  const lines =
    all.length > 2 * PER_LINE
      ? [all.slice(0, PER_LINE), ["…", ...all.slice(1 - PER_LINE)]]
      : [all.slice(0, PER_LINE), all.slice(PER_LINE)];
  return lines.map((line, at) => (
    <text key={at} x={x} y={38 + 18 * at} className="words" lang="zh">
      {line.join("")}
    </text>
  ));
}

/** A split points down into the gap; a combine forks up into the two units. */
function Arrow({ move }: { move: Move }) {
  const figure = useFigure();
  const tail = SHORTEST + move.confidence * (LONGEST - SHORTEST);
  const isSplit = move.action === "split";
  return (
    <>
      <path d={isSplit ? `M0,${-tail}V-2` : `M0,${tail + 2}V10M-20,6V10H20V6`} />
      {isSplit ? (
        <polygon points="0,4 -4,-4 4,-4" />
      ) : (
        [-20, 20].map((x) => <polygon key={x} points={`${x},0 ${x - 3.5},6 ${x + 3.5},6`} />)
      )}
      <text y={isSplit ? -tail - 5 : tail + 17}>{figure(move)}</text>
    </>
  );
}
