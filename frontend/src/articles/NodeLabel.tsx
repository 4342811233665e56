import { IconHelpTriangleFilled, IconPinFilled } from "@tabler/icons-react";
import type { ComponentProps } from "react";

import { percent } from "../ui/percent";
import { useLocale } from "./strings";
import { isNucleus } from "./tree/edits";
import { show, spanOf } from "./tree/spans";
import type { Node } from "./types";
import { useRelations } from "./useRelations";

export const withNuclei = <N extends Node>(node: N) => ({
  ...node,
  nuclei: node.children.map((_, at) => isNucleus(node, at)),
});

const MARKS = ["pinned", "doubtful", "changed"] as const;

interface Props extends ComponentProps<"button"> {
  node: Node;
  confidence?: number;
  marks?: Partial<Record<(typeof MARKS)[number], boolean>>;
}

export function NodeLabel({ node, confidence, marks = {}, ...button }: Props) {
  const { t } = useLocale();
  const { nameOf } = useRelations();
  const relation = nameOf(node.relation);
  const shown = MARKS.filter((mark) => marks[mark]);
  const notes = shown.map((mark) => t(`article.marks.${mark}`));
  const content = (
    <>
      {marks.pinned && <IconPinFilled size={13} aria-hidden />}
      {marks.doubtful && <IconHelpTriangleFilled size={15} className="doubt" aria-hidden />}
      {relation}
      {confidence !== undefined && (
        <small title={t("article.confidence")}>{percent(confidence)}</small>
      )}
    </>
  );
  if (!button.onClick) return <span className="pill">{content}</span>;
  return (
    <button
      className="pill"
      data-marks={shown.join(" ")}
      aria-label={[t("article.node", { span: show(spanOf(node)), relation }), ...notes].join(", ")}
      title={notes.join(", ")}
      {...button}
    >
      {content}
    </button>
  );
}
