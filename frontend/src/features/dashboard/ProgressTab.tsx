import { Button, SimpleGrid } from "@mantine/core";

import type { Project } from "../../api/types";
import { STATUSES } from "../../ui/itemStatus";
import { Panel } from "../../ui/Panel";
import { percent } from "../../ui/percent";
import { Csv } from "./Csv";
import { FigureTable, means } from "./FigureTable";
import { Grouped, type Shown } from "./Grouped";
import { Columns, histogram, Rows } from "./plots";
import { useLocale } from "./strings";

/** How the work goes. What the corpus holds is in the tables. */
export function ProgressTab({ project }: { project: Project }) {
  return (
    <Grouped project={project}>
      {(shown) => (
        <>
          <Plots {...shown} />
          <People {...shown} />
        </>
      )}
    </Grouped>
  );
}

function Plots({ figures }: Shown) {
  const { t } = useLocale();
  const counts = figures.statuses;
  const statuses = STATUSES.map((name) => ({ label: t(`status.${name}`), value: counts[name] }));
  const days = figures.days.map(({ day, count }) => ({ label: day.slice(5), value: count }));
  const models = figures.models.map(({ version: number, source, items, unchanged }) => ({
    label: source || t("models.version", { number }),
    value: unchanged / items,
    shown: `${percent(unchanged / items)} (${unchanged} / ${items})`,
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
      <Panel title={t("dashboard.unchanged")} hint={t("dashboard.unchangedHint")}>
        <Rows bars={models} top={1} />
      </Panel>
    </SimpleGrid>
  );
}

function People({ project, figures, grouping }: Shown) {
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
