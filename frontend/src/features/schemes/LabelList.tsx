import { Text, TextInput } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { useState } from "react";

import { matching, type Row } from "./edits";
import { intoView } from "./intoView";
import { useLocale } from "./strings";

interface Props {
  rows: Row[];
  chosen: Row;
  /** In finished work, by a saved label's name. */
  uses?: Map<string, number>;
  onChoose: (id: string) => void;
}

export function LabelList({ rows, chosen, uses, onChoose }: Props) {
  const { t, say } = useLocale();
  const [filter, setFilter] = useState("");
  const shown = matching(rows, filter);
  return (
    <>
      <TextInput
        type="search"
        aria-label={t("scheme.filter")}
        placeholder={t("scheme.filter")}
        leftSection={<IconSearch size={15} />}
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
        onKeyDown={({ key }) => key === "Enter" && shown.length > 0 && onChoose(shown[0].id)}
      />
      <div className="scheme-labels" role="group" aria-label={t("scheme.labels")}>
        <header aria-hidden>
          <span>{t("scheme.names")}</span>
          <span>{t("scheme.key")}</span>
          <span>{t("scheme.uses")}</span>
        </header>
        {shown.map(({ id, label }) => (
          <button
            key={id}
            ref={id === chosen.id && !label.name ? intoView : undefined}
            aria-pressed={id === chosen.id}
            style={{ borderInlineStartColor: label.colour }}
            onClick={() => onChoose(id)}
          >
            <span>
              <b>{say(label.names) || label.name || t("scheme.unnamed")}</b>{" "}
              {say(label.names) && say(label.names) !== label.name && label.name}
            </span>
            <span>{label.key && <kbd className="key">{label.key.toUpperCase()}</kbd>}</span>
            <span>{uses && (uses.get(id) ?? 0).toLocaleString("en")}</span>
          </button>
        ))}
        {!shown.length && (
          <Text size="sm" c="dimmed" p="xs">
            {t("scheme.noMatch")}
          </Text>
        )}
      </div>
    </>
  );
}
