import { IconPinFilled } from "@tabler/icons-react";

import { percent } from "../../ui/percent";
import { NodeLabel, withNuclei } from "../NodeLabel";
import { ParagraphTree } from "../ParagraphTree";
import { useLocale } from "../strings";
import { chanceOf } from "../tree/doubts";
import type { Drawn } from "../tree/Edges";
import { hasNode } from "../tree/pins";
import { cover, spanOf } from "../tree/spans";
import type { Article, Node, Parse, Step } from "../types";
import { ACTIONS, type Built, type Move, move, stepOf, treeAfter, verdict } from "./replay";
import { UnitStrip } from "./UnitStrip";
import { useFigure } from "./useFigure";

interface Props {
  article: Article;
  parse: Parse;
  position: number;
  /** The person's tree. The result marks where it differs. */
  own: Node[];
  isCompact: boolean;
  /** Which of the step's gaps the keys have moved to. */
  aimed?: number;
  onStep: (position: number) => void;
  /** Absent where the parse cannot be corrected. */
  onMove?: (move: Move) => void;
}

/** The article at one step of a parse, or with the parse's result. */
export function TraceTree(props: Props) {
  const { article, parse, position, own, isCompact, onStep, onMove } = props;
  const { trace, nodes } = parse;
  const { t } = useLocale();
  const step = trace.at(position);
  if (!step) {
    return (
      <ParagraphTree
        {...{ article, isCompact }}
        branches={nodes.map(withNuclei)}
        label={(node) => (
          <NodeLabel
            node={node}
            chance={chanceOf(node, node.relation)}
            marks={{ changed: !hasNode(own, node) }}
            onClick={() => onStep(stepOf(trace, spanOf(node)) ?? position)}
          />
        )}
      />
    );
  }
  const toneOf = (built: Built): Drawn["tone"] =>
    built.isOpen ? "open" : built.step === position + 1 ? step.action : undefined;
  const stepLabel = ({ step: number }: Built) =>
    number && (
      <button className="pill" onClick={() => onStep(number - 1)}>
        <small>{number}</small>
        {t(`trace.${trace[number - 1].action}`)}
        {trace[number - 1].pinned && <IconPinFilled size={13} aria-label={t("pins.title")} />}
      </button>
    );
  return (
    <>
      <UnitStrip step={step} onMove={onMove} />
      <ParagraphTree
        {...{ article, isCompact }}
        branches={treeAfter(trace.slice(0, position + 1), article.paragraphs.length).map(
          (built) => ({ ...built, tone: toneOf(built) }),
        )}
        label={stepLabel}
        focus={cover(step.units)}
        inGap={(gap) => <Figures key={position} {...{ step, gap, onMove }} aimed={props.aimed} />}
      />
    </>
  );
}

const reveal = (element: HTMLElement | null) => {
  element?.scrollIntoView({ block: "center", behavior: "smooth" });
};

/** Both modules' confidence at one gap between paragraphs, if it separates two current units. */
function Figures(props: Pick<Props, "aimed" | "onMove"> & { step: Step; gap: number }) {
  const { step, gap, aimed, onMove } = props;
  const { t } = useLocale();
  const figure = useFigure();
  const at = step.units.slice(0, -1).findIndex(([, last]) => last === gap);
  if (at < 0) return null;
  return ACTIONS.map((action) => {
    const outcome = verdict(step, action, at);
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
        onClick={() => onMove?.(offered)}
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
