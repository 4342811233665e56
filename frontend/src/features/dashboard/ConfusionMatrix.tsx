import { Group, NativeSelect } from "@mantine/core";
import { type CSSProperties, useState } from "react";

import type { Project } from "../../api/types";
import { useKind } from "../../ui/kind";
import { Panel } from "../../ui/Panel";
import { useLocale } from "./strings";
import type { Agreement } from "./types";

export function ConfusionMatrix({
  project,
  rows,
}: {
  project: Project;
  rows: [string, Agreement][];
}) {
  const { t } = useLocale();
  const { measures, nameOf } = useKind(project.kind).useLabelNames(project.id);
  const [chosen, choose] = useState(0);
  const labelled = measures.slice(1).toReversed();
  const [measure, setMeasure] = useState(labelled[0].key);
  const cells = (rows.at(chosen) ?? rows[0])[1].confusion[measure] ?? [];
  const labels = [...new Set(cells.flatMap(({ first, second }) => [first, second]))].sort();
  const top = Math.max(...cells.map(({ count }) => count));
  const select = (
    <Group gap="xs">
      {labelled.some(({ key }) => key === "role" || key === "event") && (
        <NativeSelect
          aria-label={t("dashboard.confusion")}
          onChange={(event) => setMeasure(event.target.value)}
          data={labelled.map(({ key, name }) => ({ value: key, label: name }))}
        />
      )}
      <NativeSelect
        aria-label={t("dashboard.between")}
        onChange={(event) => choose(event.target.selectedIndex)}
        data={rows.map(([name]) => name)}
      />
    </Group>
  );

  function cell(row: string, column: string) {
    const count = cells.find(({ first, second }) => first === row && second === column)?.count;
    const style = { "--share": `${100 * Math.sqrt((count ?? 0) / top)}%` } as CSSProperties;
    return (
      <td key={column} data-agreed={row === column || undefined} style={style}>
        {count}
      </td>
    );
  }
  return (
    <Panel title={t("dashboard.confusion")} hint={t("dashboard.confusionHint")} action={select}>
      <div style={{ overflowX: "auto" }} tabIndex={0}>
        <table className="matrix">
          <thead>
            <tr>
              <td />
              {labels.map((label) => (
                <th key={label} scope="col">
                  <span>{nameOf(label)}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {labels.map((row) => (
              <tr key={row}>
                <th scope="row">{nameOf(row)}</th>
                {labels.map((column) => cell(row, column))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}
