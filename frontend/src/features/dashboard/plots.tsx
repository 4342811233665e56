import { Text } from "@mantine/core";
import { Fragment } from "react";

import { useLocale } from "./strings";

export interface Bar {
  label: string;
  value: number;
}

const MOST_LABELS = 16;

function Nothing() {
  const { t } = useLocale();
  return (
    <Text size="sm" c="dimmed" py="lg" ta="center">
      {t("dashboard.nothing")}
    </Text>
  );
}

export function Columns({ bars }: { bars: Bar[] }) {
  const top = Math.max(0, ...bars.map(({ value }) => value));
  const every = bars.length > MOST_LABELS ? 5 : 1;
  if (!top) return <Nothing />;
  return (
    <ul className="columns">
      {bars.map(({ label, value }, at) => (
        <li key={label} title={`${label}: ${value}`} style={{ height: `${(100 * value) / top}%` }}>
          {(bars.length - 1 - at) % every === 0 && <span>{label}</span>}
          {/* Long figures would run into each other. */}
          {value > 0 && (value === top || top < 100) && <b>{value}</b>}
        </li>
      ))}
    </ul>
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
