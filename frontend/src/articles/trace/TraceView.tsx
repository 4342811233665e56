import "./trace.css";

import { Stack } from "@mantine/core";
import { useState } from "react";

import type { Article, ArticleWork, Step } from "../../api/types";
import { useLocale } from "../../i18n";
import { percent } from "../../work/percent";
import { NodeLabel, withNuclei } from "../NodeLabel";
import { Sheet } from "../Sheet";
import type { Drawn } from "../tree/Edges";
import { cover } from "../tree/spans";
import { Explanation } from "./Explanation";
import { Player } from "./Player";
import { ACTIONS, type Built, treeAfter, verdict } from "./replay";
import { Strip } from "./Strip";

export function TraceView(props: {
  article: Article;
  prediction: NonNullable<ArticleWork["prediction"]>;
}) {
  const { article, prediction } = props;
  const { t } = useLocale();
  const { trace, nodes } = prediction.result;
  // One place past the last step shows the result.
  const [position, setPosition] = useState(0);
  const step = trace.at(position);

  const toneOf = (built: Built): Drawn["tone"] =>
    built.isOpen ? "open" : built.step === position + 1 ? step?.action : undefined;
  const stepLabel = ({ step: number }: Built) =>
    number && (
      <button className="pill" onClick={() => setPosition(number - 1)}>
        <small>{number}</small>
        {t(`trace.${trace[number - 1].action}`)}
      </button>
    );
  return (
    <div className="view">
      <div className="trace">
        {step && <Strip step={step} />}
        {step ? (
          <Sheet
            article={article}
            branches={treeAfter(trace.slice(0, position + 1), article.paragraphs.length).map(
              (built) => ({ ...built, tone: toneOf(built) }),
            )}
            label={stepLabel}
            focus={cover(step.units)}
            inGap={(gap) => <Figures key={position} step={step} gap={gap} />}
          />
        ) : (
          <Sheet
            article={article}
            branches={nodes.map(withNuclei)}
            label={(node) => <NodeLabel node={node} confidence={node.confidence} />}
          />
        )}
      </div>
      <Stack component="aside" gap="md">
        <Player position={position} steps={trace.length} onChange={setPosition} />
        <Explanation step={step} isEmpty={!trace.length} version={prediction.model_version} />
      </Stack>
    </div>
  );
}

const reveal = (element: HTMLElement | null) => {
  element?.scrollIntoView({ block: "center", behavior: "smooth" });
};

/** Both modules' confidence at one gap between paragraphs, if it separates two current units. */
function Figures({ step, gap }: { step: Step; gap: number }) {
  const { t } = useLocale();
  const at = step.units.slice(0, -1).findIndex(([, last]) => last === gap);
  if (at < 0) return null;
  return ACTIONS.map((action) => {
    const outcome = verdict(step, action, at);
    return (
      <span
        key={action}
        ref={outcome === "taken" ? reveal : undefined}
        className="figure"
        data-tone={action}
        data-verdict={outcome}
      >
        {t(`trace.${action}`)}
        <span className="bar">
          <span style={{ width: percent(step[action][at]) }} />
        </span>
        <b>{percent(step[action][at])}</b>
      </span>
    );
  });
}
