import { Text } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import type { Project, Schemas } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { LinePlot } from "../../ui/Plot";
import { useLocale } from "./strings";
import type { ModelVersion } from "./types";

type Curve = Schemas["LearningCurve"];

const COMPARED = 2; // the latest versions that annotators have worked from

/** Whether the versions so far have saved work, and how much there is for another to learn. */
export function LearningCurve(props: { project: Project; versions: ModelVersion[] }) {
  const { project, versions } = props;
  const { t, when } = useLocale();
  const { data: curve, error } = useQuery({
    // Not the project's key, which each step of a job refreshes.
    queryKey: ["learning curve", project.id, project.counts.finished, versions.length],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/learning-curve/", byId(project.id))),
    placeholderData: keepPreviousData,
  });
  if (!curve?.finished) return <ErrorAlert error={error} />;
  const trained = versions.find(({ number }) => number === curve.last_trained);
  const used = curve.versions.filter(({ texts }) => texts > 0);
  const news = trained
    ? [
        t(curve.new ? "models.curve.since" : "models.curve.noneSince", {
          count: curve.new,
          number: trained.number,
          time: when(trained.created_at),
        }),
        curve.changed > 0 && t("models.curve.changed", { count: curve.changed }),
      ]
    : [t("models.curve.never", { count: curve.finished })];
  const means = used
    .slice(-COMPARED)
    .map(({ number, texts, corrections }) =>
      t("models.curve.mean", { number, count: texts, mean: corrections?.toFixed(1) }),
    );
  return (
    <>
      <div>
        <Text size="sm" fw={500}>
          {news.filter(Boolean).join(t("models.scope.between"))}
        </Text>
        <Text size="sm" c="dimmed">
          {means.join(t("models.scope.between")) || t("models.curve.nothing")}
        </Text>
      </div>
      {used.length > 0 && <Plot curve={curve} active={versions.find((one) => one.is_active)} />}
    </>
  );
}

function Plot({ curve, active }: { curve: Curve; active?: ModelVersion }) {
  const { t } = useLocale();
  const points = curve.versions.flatMap(({ number, points }) =>
    points.map(({ finished, corrections }) => ({ finished, [`v${number}`]: corrections })),
  );
  points.sort((one, other) => one.finished - other.finished);
  // Texts that were imported as finished have no corrections, and would take up the plot.
  const first = points[0].finished;
  const start = Math.max(0, first - Math.max(10, Math.round((curve.finished - first) / 8)));
  const marks = new Map<number, string>();
  for (const { number, made_at: at } of curve.versions) {
    const x = Math.max(at, start);
    marks.set(x, `${marks.get(x) ?? (at < start ? "←" : "")} v${number}`);
  }
  return (
    <LinePlot
      h={230}
      data={points}
      dataKey="finished"
      series={curve.versions.map(({ number }) => ({
        name: `v${number}`,
        label: t("models.version", { number }),
        color: number === active?.number ? "jade.7" : "gray.6",
      }))}
      referenceLines={[...marks].map(([x, label]) => ({
        x,
        label,
        color: "gray.7",
        strokeDasharray: "2 3",
        labelPosition: "top",
      }))}
      xAxisLabel={t("models.curve.finished")}
      yAxisLabel={t("models.curve.corrections")}
      xAxisProps={{ type: "number", domain: [start, curve.finished], allowDecimals: false }}
      tooltipProps={{
        labelFormatter: (count) => t("models.curve.after", { count: Number(count) }),
      }}
      lineChartProps={{ margin: { top: 22, right: 28, bottom: 30, left: 10 } }}
      valueFormatter={(value) => value.toFixed(1)}
    />
  );
}
