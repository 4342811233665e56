import { Anchor, NativeSelect, Text } from "@mantine/core";

import type { Project } from "../../api/types";
import { useMetadata } from "../../api/useMetadata";
import { useKind } from "../../ui/kind";
import { Panel } from "../../ui/Panel";
import { scoreOf } from "./AgreementTable";
import { Csv } from "./Csv";
import { FigureTable, means } from "./FigureTable";
import { useLocale } from "./strings";
import type { Dashboard, Grouping } from "./types";

interface Choosing {
  project: Project;
  onChange: (grouping: Grouping) => void;
}

/** A project without metadata has nothing to choose. */
export function KeySelect({ project, by, onChange }: Choosing & { by?: string }) {
  const { t } = useLocale();
  const names = useMetadata(project.id).keys.map(({ name }) => name);
  const keys = new Set([...names, by ?? ""].filter(Boolean));
  if (!keys.size) return null;
  return (
    <NativeSelect
      maw={280}
      label={t("dashboard.by")}
      value={by ?? ""}
      onChange={(event) => onChange({ by: event.target.value })}
      data={[{ value: "", label: t("dashboard.byNothing") }, ...keys]}
    />
  );
}

export function Breakdown(props: Choosing & { figures: Dashboard; grouping: Grouping }) {
  const { project, figures, grouping, onChange } = props;
  const { by } = grouping;
  const { t } = useLocale();
  const { measures } = useKind(project.kind).useLabelNames(project.id);
  const link = (value: string) => (
    <Anchor
      component="button"
      inherit
      ta="left"
      underline="always"
      fw={value === grouping.value ? 700 : undefined}
      aria-pressed={value === grouping.value}
      onClick={() => onChange(value === grouping.value ? { by } : { by, value })}
    >
      {value || t("dashboard.noValue")}
    </Anchor>
  );
  return (
    <Panel
      title={t("dashboard.groups", { field: by })}
      hint={t("dashboard.groupsHint")}
      action={<Csv project={project} grouping={{ by }} name="groups" />}
    >
      <FigureTable
        heads={[
          t("dashboard.texts"),
          t("status.finished"),
          t("status.disputed"),
          t("dashboard.meanMinutes"),
          t("dashboard.meanCorrections"),
          t("dashboard.compared"),
          ...measures.map(({ name }) => name),
        ]}
        rows={figures.groups.map((group) => [
          link(group.value),
          group.items,
          group.finished,
          group.disputed,
          ...means(group),
          group.agreement.items,
          ...measures.map(({ key }) => scoreOf(group.agreement, key)),
        ])}
      />
      {figures.has_more_groups && (
        <Text size="sm" c="dimmed">
          {t("dashboard.moreGroups", { count: figures.groups.length })}
        </Text>
      )}
    </Panel>
  );
}
