import type { Draft, Row } from "./edits";
import { useLocale } from "./strings";

const ARROWS = ["←", "→", "↔"];

export function LabelList(props: { draft: Draft; row: Row; onChoose: (id: string) => void }) {
  const { t, say } = useLocale();
  return (
    <div className="scheme-labels" role="group" aria-label={t("scheme.labels")}>
      {props.draft.rows.map(({ id, label }) => (
        <button
          key={id}
          ref={id === props.row.id && !label.name ? intoView : undefined}
          aria-pressed={id === props.row.id}
          style={{ borderInlineStartColor: label.colour }}
          onClick={() => props.onChoose(id)}
        >
          <b>{say(label.names) || label.name || t("scheme.unnamed")}</b>
          <span>{say(label.names) && say(label.names) !== label.name && label.name}</span>
          <span aria-hidden>{label.centers.map((center) => ARROWS[center - 1]).join(" ")}</span>
          <span>{label.key && <kbd className="key">{label.key.toUpperCase()}</kbd>}</span>
        </button>
      ))}
    </div>
  );
}

const intoView = (row: HTMLElement | null) => void row?.scrollIntoView({ block: "nearest" });
