import type { CSSProperties } from "react";

import { labelNamed } from "../../api/layers";
import { useScheme } from "../../api/useScheme";
import { useLocale } from "./strings";

const ARROWS = [" ←", " →", " ↔"];
const NUCLEI = ["first", "last", "all"] as const;

/** A relation, pattern, role or event type, in its colour and the reader's language. */
export function LabelName(props: { project: number; label: string; nuclearity?: number }) {
  const { nuclearity = 0 } = props;
  const { t, say } = useLocale();
  const known = labelNamed(useScheme(props.project), props.label);
  const unknown = props.label === "none" ? t("cases.none") : props.label;
  return (
    <span className="label-name" style={{ "--colour": known?.colour } as CSSProperties}>
      {known ? say(known.names) : unknown}
      {nuclearity > 0 && (
        <span title={t(`cases.nuclei.${NUCLEI[nuclearity - 1]}`)}>{ARROWS[nuclearity - 1]}</span>
      )}
    </span>
  );
}
