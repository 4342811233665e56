import { IconPinFilled } from "@tabler/icons-react";

import { once } from "../../ui/once";
import { percent } from "../../ui/percent";
import { NodeLabel, withNuclei } from "../NodeLabel";
import { ParagraphTree } from "../ParagraphTree";
import type { Drawn } from "../tree/Edges";
import type { Leaf } from "../tree/leaves";
import { hasNode } from "../tree/pins";
import { cover, pieces, spanOf } from "../tree/spans";
import type { Article, Node, Parse, Span, Step } from "../types";
import { ACTIONS, type Built, type Move, move, stepOf, taken, treeAfter, verdicts } from "./replay";
import type { Round } from "./rounds";
import { useLocale } from "./strings";
import { UnitStrip } from "./UnitStrip";
import { useFigure } from "./useFigure";

interface Props {
  article: Article;
  leaves: Leaf[];
  /** It is parsed in rounds, or has segments, so a unit's number alone says little. */
  isLong: boolean;
  parse: Parse;
  position: number;
  /** That of the step at `position`. The result has none. */
  round?: Round;
  /** The subtree that is followed, if it is not the whole tree, and the positions of its steps. */
  subtree?: Span;
  followed: number[];
  /** The person's tree. The result marks where it differs. */
  edited: Node[];
  isCompact: boolean;
  /** Which of the step's gaps the keys have moved to. */
  aimed?: number;
  onStep: (position: number) => void;
  /** Absent where the parse cannot be corrected. */
  onMove?: (move: Move) => void;
}

/** The article at one step of a parse, or with the parse's result. */
export function TraceTree(props: Props) {
  const { article, leaves, parse, position, round, subtree, followed, edited } = props;
  const { isCompact, aimed, onStep, onMove } = props;
  const { trace, nodes } = parse;
  const { t } = useLocale();
  const step = trace.at(position);
  if (!step || !round) {
    return (
      <ParagraphTree
        {...{ article, leaves, isCompact }}
        rows={pieces([], subtree ?? [1, leaves.length])}
        branches={nodes.map(withNuclei)}
        label={(node) => (
          <NodeLabel
            node={node}
            marks={{ changed: !hasNode(edited, node) }}
            onClick={() => {
              const at = stepOf(trace, spanOf(node));
              if (at !== undefined && followed.includes(at)) onStep(at);
            }}
          />
        )}
      />
    );
  }
  const steps = trace.slice(round.start, position + 1);
  const verdict = verdicts(step);
  const gap = aimed ?? taken(step).at;
  const toneOf = (built: Built): Drawn["tone"] =>
    built.isOpen ? "open" : built.step === steps.length ? step.action : undefined;
  /** Only the steps that are followed have numbers. */
  const stepLabel = (built: Built) => {
    const at = round.start + (built.step ?? NaN) - 1;
    return (
      followed.includes(at) && (
        <button className="pill" onClick={() => onStep(at)}>
          <small>{followed.indexOf(at) + 1}</small>
          {t(`trace.${trace[at].action}`)}
          {trace[at].pinned && <IconPinFilled size={13} aria-label={t("trace.pinned")} />}
        </button>
      )
    );
  };
  return (
    <>
      <UnitStrip {...{ step, aimed, onMove }} leaves={props.isLong ? leaves : undefined} />
      <ParagraphTree
        {...{ article, leaves, isCompact }}
        rows={round.units}
        branches={treeAfter(steps).map((built) => ({ ...built, tone: toneOf(built) }))}
        label={stepLabel}
        focus={cover(step.units)}
        isRoomy={() => true}
        keptGap={step.units[gap][1]}
        inGap={(gap) => <Figures key={position} {...{ step, gap, verdict, aimed, onMove }} />}
      />
    </>
  );
}

const reveal = (element: HTMLElement | null) => {
  element?.scrollIntoView({ block: "center", behavior: "smooth" });
};

interface FiguresProps extends Pick<Props, "aimed" | "onMove"> {
  step: Step;
  gap: number;
  verdict: ReturnType<typeof verdicts>;
}

/** Both modules' confidence at one gap between leaves, if it separates two current units. */
function Figures({ step, gap, verdict, aimed, onMove }: FiguresProps) {
  const { t } = useLocale();
  const figure = useFigure();
  const at = step.units.slice(0, -1).findIndex(([, last]) => last === gap);
  if (at < 0) return null;
  return ACTIONS.map((action) => {
    const outcome = verdict(action, at);
    const offered = move(step, action, at);
    const confidence = figure(offered);
    return (
      <button
        key={action}
        ref={(aimed === undefined ? outcome === "taken" : aimed === at) ? reveal : undefined}
        className="figure"
        aria-label={t(`trace.at.${action}`, { gap, confidence })}
        data-tone={action}
        data-verdict={outcome}
        disabled={!onMove}
        onClick={once(() => onMove?.(offered))}
      >
        {t(`trace.${action}`)}
        <span className="bar">
          <span style={{ width: offered.fixed ? 0 : percent(offered.confidence) }} />
        </span>{" "}
        <b>{confidence}</b>
        {aimed === at && (
          <kbd className="key" aria-hidden>
            {action === "split" ? "S" : "C"}
          </kbd>
        )}
      </button>
    );
  });
}
