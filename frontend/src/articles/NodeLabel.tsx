import { IconHelpTriangleFilled, IconPinFilled } from "@tabler/icons-react";
import type { ComponentProps, CSSProperties } from "react";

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

export const colouring = (of?: { colour: string }) => ({ "--colour": of?.colour }) as CSSProperties;

/** The chance that a node is right with the relation that this stands beside. */
export function Chance({ of }: { of?: number }) {
  const { t } = useLocale();
  return (
    of !== undefined && (
      <small title={t("article.chance")}>{of < 0.005 ? "<1%" : percent(of)}</small>
    )
  );
}

const MARKS = ["pinned", "doubtful", "changed"] as const;

interface Props extends ComponentProps<"button"> {
  node: Node;
  /** That it is right. */
  chance?: number;
  /** Leaves colour to say something else than the relation. */
  isPlain?: boolean;
  marks?: Partial<Record<(typeof MARKS)[number], boolean>>;
}

export function NodeLabel({ node, chance, isPlain, marks = {}, ...button }: Props) {
  const { t } = useLocale();
  const { nameOf, relationOf } = useRelations();
  const relation = nameOf(node.relation);
  const style = isPlain ? undefined : colouring(relationOf(node.relation));
  const shown = MARKS.filter((mark) => marks[mark]);
  const notes = shown.map((mark) => t(`article.marks.${mark}`));
  const words = chance === undefined ? relation : `${relation} ${percent(chance)}`;
  const name = t("article.node", { span: show(spanOf(node)), relation: words });
  const content = (
    <>
      {marks.pinned && <IconPinFilled size={13} aria-hidden />}
      {marks.doubtful && <IconHelpTriangleFilled size={15} className="doubt" aria-hidden />}
      {relation} <Chance of={chance} />
    </>
  );
  if (!button.onClick)
    return (
      <span className="pill" style={style}>
        {content}
      </span>
    );
  return (
    <button
      className="pill"
      style={style}
      data-marks={shown.join(" ")}
      aria-label={[name, ...notes].join(", ")}
      title={notes.join(", ")}
      {...button}
    >
      {content}
    </button>
  );
}
