import "./dashboard.css";

import { Button, Group, SimpleGrid, Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useSearchParams } from "react-router";

import { api, unwrap } from "../../api/client";
import type { Project } from "../../api/types";
import { STATUSES } from "../../ui/itemStatus";
import { useKind } from "../../ui/kind";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Panel";
import { percent } from "../../ui/percent";
import { AgreementTable } from "./AgreementTable";
import { Breakdown, KeySelect } from "./Breakdown";
import { ConfusionMatrix } from "./ConfusionMatrix";
import { Csv, searchOf } from "./Csv";
import { FigureTable, means } from "./FigureTable";
import { Columns, histogram, Rows } from "./plots";
import { useLocale } from "./strings";
import type { Agreement, Dashboard, Grouping } from "./types";

interface Props {
  project: Project;
  figures: Dashboard;
  grouping: Grouping;
}

export function DashboardTab({ project }: { project: Project }) {
  const { t } = useLocale();
  const [search, setSearch] = useSearchParams();
  const by = search.get("by") ?? undefined;
  const grouping = { by, value: (by && search.get("value")) ?? undefined };
  const regroup = (to: Grouping) => setSearch(searchOf(to), { replace: true });
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const params = { path: { id: project.id }, query: { zone, ...grouping } };
  const query = useQuery({
    // Not the project's key, which each step of a job refreshes.
    queryKey: ["dashboard", project.id, grouping],
    queryFn: async () => ({
      grouping,
      figures: await unwrap(api.GET("/api/projects/{id}/dashboard/", { params })),
    }),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <KeySelect project={project} by={by} onChange={regroup} />
      <Loaded query={query}>
        {(shown) => (
          <>
            {shown.grouping.by && <Breakdown {...{ project, ...shown }} onChange={regroup} />}
            {shown.grouping.value !== undefined && (
              <Group gap="xs" role="status">
                <Text fw={600} className="user-text">
                  {t("dashboard.only", {
                    field: shown.grouping.by,
                    value: shown.grouping.value || t("dashboard.noValue"),
                  })}
                </Text>
                <Button size="xs" variant="default" onClick={() => regroup({ by })}>
                  {t("dashboard.showAll")}
                </Button>
              </Group>
            )}
            <Plots {...{ project, ...shown }} />
            <Agreements {...{ project, ...shown }} />
            <People {...{ project, ...shown }} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Plots({ project, figures }: Props) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const counts = figures.statuses;
  const { nameOf } = kind.useLabelNames(project.id);
  const statuses = STATUSES.map((name) => ({ label: t(`status.${name}`), value: counts[name] }));
  const days = figures.days.map(({ day, count }) => ({ label: day.slice(5), value: count }));
  const models = figures.models.map(({ version: number, source, items, unchanged }) => ({
    label: source || t("models.version", { number }),
    value: unchanged / items,
    shown: `${percent(unchanged / items)} (${unchanged} / ${items})`,
  }));
  const labels = Object.entries(figures.labels).map(([label, value]) => ({
    label: nameOf(label),
    value,
  }));
  return (
    <SimpleGrid cols={{ base: 1, md: 2 }}>
      <Panel title={t("dashboard.progress")}>
        <Rows bars={statuses} top={statuses.reduce((sum, { value }) => sum + value, 0) || 1} />
      </Panel>
      <Panel title={t("dashboard.days")}>
        <Columns bars={days} />
      </Panel>
      <Panel title={t("dashboard.minutes")} hint={t("dashboard.minutesHint")}>
        <Columns bars={histogram(figures.minutes, 0, 15)} />
      </Panel>
      <Panel title={t("dashboard.corrections")} hint={t("dashboard.correctionsHint")}>
        <Columns bars={histogram(figures.corrections, 0, 15)} />
      </Panel>
      <SimpleGrid cols={1} style={{ gridTemplateRows: "auto 1fr" }}>
        <Panel title={t("dashboard.unchanged")} hint={t("dashboard.unchangedHint")}>
          <Rows bars={models} top={1} />
        </Panel>
        <Panel title={kind.t("sizes")}>
          <Columns bars={histogram(figures.sizes, 1, 30)} />
        </Panel>
      </SimpleGrid>
      <Panel title={t("dashboard.labels")} hint={t("dashboard.labelsHint")}>
        <Rows bars={labels} />
      </Panel>
    </SimpleGrid>
  );
}

function Agreements({ project, grouping, figures: { agreement, with_model } }: Props) {
  const { t } = useLocale();
  const between: [string, Agreement][] = [
    [t("dashboard.everyone"), agreement.overall],
    ...agreement.pairs.map((pair): [string, Agreement] => [
      pair.people.join(" – "),
      pair.agreement,
    ]),
  ];
  const sway: [string, Agreement][] = [
    [t("dashboard.sway.shown"), agreement.shown],
    [t("dashboard.sway.blind"), agreement.blind],
    [t("dashboard.sway.modelShown"), with_model.shown],
    [t("dashboard.sway.modelBlind"), with_model.blind],
  ];
  return (
    <>
      <Panel
        title={t("dashboard.agreement")}
        hint={t("dashboard.agreementHint")}
        action={<Csv {...{ project, grouping }} name="agreement" />}
      >
        <AgreementTable project={project} rows={between} />
        {Object.values(agreement.left_out).some(Boolean) && (
          <Text size="sm">{t("dashboard.pairsLeftOut", { ...agreement.left_out })}</Text>
        )}
      </Panel>
      <Panel title={t("dashboard.sway.title")} hint={t("dashboard.sway.hint")}>
        <AgreementTable project={project} rows={sway} />
      </Panel>
      {agreement.overall.items > 0 && <ConfusionMatrix project={project} rows={between} />}
    </>
  );
}

function People({ project, figures, grouping }: Props) {
  const { t } = useLocale();
  const downloads = (
    <Button.Group>
      <Csv {...{ project, grouping }} name="people" />
      <Csv {...{ project, grouping }} name="work" />
    </Button.Group>
  );
  return (
    <Panel title={t("dashboard.people")} hint={t("dashboard.peopleHint")} action={downloads}>
      <FigureTable
        heads={[t("dashboard.answers"), t("dashboard.meanMinutes"), t("dashboard.meanCorrections")]}
        rows={figures.people.map((one) => [one.username, one.items, ...means(one)])}
      />
    </Panel>
  );
}
