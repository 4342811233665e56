import "./dashboard.css";

import { Button, SimpleGrid, Table } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";

import { api, unwrap } from "../../api/client";
import type { Project } from "../../api/types";
import { STATUSES, total } from "../../ui/itemStatus";
import { useKind } from "../../ui/kind";
import { Loaded } from "../../ui/Loaded";
import { Panel } from "../../ui/Panel";
import { percent } from "../../ui/percent";
import { AgreementTable } from "./AgreementTable";
import { ConfusionMatrix } from "./ConfusionMatrix";
import { Columns, histogram, Rows } from "./plots";
import { useLocale } from "./strings";
import type { Agreement, Dashboard } from "./types";

interface Props {
  project: Project;
  figures: Dashboard;
}

export function DashboardTab({ project }: { project: Project }) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const params = { path: { id: project.id }, query: { zone } };
  const query = useQuery({
    queryKey: ["dashboard", project.id], // not the project's key, which each step of a job refreshes
    queryFn: () => unwrap(api.GET("/api/projects/{id}/dashboard/", { params })),
  });
  return (
    <Loaded query={query}>
      {(figures) => (
        <>
          <Plots {...{ project, figures }} />
          <Agreements {...{ project, figures }} />
          <People {...{ project, figures }} />
        </>
      )}
    </Loaded>
  );
}

function Plots({ project, figures }: Props) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const { counts } = project;
  const { nameOf } = kind.useLabelNames(project.id);
  const statuses = STATUSES.map((name) => ({ label: t(`status.${name}`), value: counts[name] }));
  const days = figures.days.map(({ day, count }) => ({ label: day.slice(5), value: count }));
  const models = figures.models.map(({ version: number, items, unchanged }) => ({
    label: t("models.version", { number }),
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
        <Rows bars={statuses} top={total(counts) || 1} />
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

function Agreements({ project, figures: { agreement, with_model } }: Props) {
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
        action={<Csv project={project} name="agreement" />}
      >
        <AgreementTable project={project} rows={between} />
      </Panel>
      <Panel title={t("dashboard.sway.title")} hint={t("dashboard.sway.hint")}>
        <AgreementTable project={project} rows={sway} />
      </Panel>
      {agreement.overall.items > 0 && <ConfusionMatrix project={project} rows={between} />}
    </>
  );
}

function People({ project, figures }: Props) {
  const { t } = useLocale();
  const downloads = (
    <Button.Group>
      <Csv project={project} name="people" />
      <Csv project={project} name="work" />
    </Button.Group>
  );
  return (
    <Panel title={t("dashboard.people")} hint={t("dashboard.peopleHint")} action={downloads}>
      <Table horizontalSpacing={0} layout="fixed" ta="right">
        <Table.Thead>
          <Table.Tr>
            <Table.Td w="34%" />
            {(["answers", "meanMinutes", "meanCorrections"] as const).map((name) => (
              <Table.Th key={name} ta="right">
                {t(`dashboard.${name}`)}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {figures.people.map(({ username, items, mean_seconds, mean_corrections }) => (
            <Table.Tr key={username}>
              <Table.Td ta="left" className="user-text">
                {username}
              </Table.Td>
              <Table.Td>{items}</Table.Td>
              <Table.Td>{mean_seconds ? (mean_seconds / 60).toFixed(1) : "–"}</Table.Td>
              <Table.Td>{mean_corrections?.toFixed(1) ?? "–"}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}

function Csv({ project, name }: { project: Project; name: "agreement" | "people" | "work" }) {
  const { t } = useLocale();
  return (
    <Button
      flex="none"
      size="xs"
      variant="default"
      component="a"
      href={`/api/projects/${project.id}/tables/${name}/`}
      download
      leftSection={<IconDownload size={14} />}
    >
      {t(`dashboard.csv.${name}`)}
    </Button>
  );
}
