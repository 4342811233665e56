import type { MouseEvent } from "react";

import type { Node } from "../api/types";
import { useLocale } from "../i18n";
import { percent } from "../work/percent";
import { isNucleus } from "./tree/edits";
import { show, spanOf } from "./tree/spans";
import { useRelations } from "./useRelations";

export const withNuclei = <N extends Node>(node: N) => ({
  ...node,
  nuclei: node.children.map((_, at) => isNucleus(node, at)),
});

interface Props {
  node: Node;
  confidence?: number;
  onClick?: (event: MouseEvent) => void;
}

export function NodeLabel({ node, confidence, onClick }: Props) {
  const { t } = useLocale();
  const { nameOf } = useRelations();
  const Pill = onClick ? "button" : "span";
  const relation = nameOf(node.relation);
  return (
    <Pill
      className="pill"
      aria-label={onClick && t("article.node", { span: show(spanOf(node)), relation })}
      onClick={onClick}
    >
      {relation}
      {confidence !== undefined && (
        <small title={t("article.confidence")}>{percent(confidence)}</small>
      )}
    </Pill>
  );
}
