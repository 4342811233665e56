import { Text } from "@mantine/core";
import { Fragment } from "react";

import { BarPlot } from "../../ui/Plot";
import { useLocale } from "./strings";

export interface Bar {
  label: string;
  value: number;
}

function Nothing() {
  const { t } = useLocale();
  return (
    <Text size="sm" c="dimmed" py="lg" ta="center">
      {t("dashboard.nothing")}
    </Text>
  );
}

export function Columns({ bars }: { bars: Bar[] }) {
  const { t } = useLocale();
  if (!bars.some(({ value }) => value)) return <Nothing />;
  return (
    <BarPlot
      h={150}
      data={bars}
      dataKey="label"
      series={[{ name: "value", label: t("dashboard.answers"), color: "jade.5" }]}
      yAxisProps={{ allowDecimals: false, width: 44 }}
    />
  );
}

export function Rows(props: { bars: (Bar & { shown?: string })[]; top?: number }) {
  const { bars, top = Math.max(...bars.map(({ value }) => value)) } = props;
  if (!bars.length) return <Nothing />;
  return (
    <div className="rows">
      {bars.map(({ label, value, shown = value }) => (
        <Fragment key={label}>
          <span>{label}</span>
          <i style={{ width: `${(100 * value) / top}%` }} />
          <b>{shown}</b>
        </Fragment>
      ))}
    </div>
  );
}

/** A bar for each whole number from `first`, with all from `last` on in one. */
export function histogram(bins: { value: number; count: number }[], first: number, last: number) {
  const highest = bins.at(-1)?.value ?? first;
  const end = Math.min(last, Math.max(highest, first + 7));
  return Array.from({ length: end - first + 1 }, (_, at): Bar => {
    const here = first + at;
    const within = bins.filter(({ value }) => Math.min(value, end) === here);
    return {
      label: here === end && highest > end ? `${here}+` : `${here}`,
      value: within.reduce((sum, { count }) => sum + count, 0),
    };
  });
}
