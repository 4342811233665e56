import type { BarChartProps, LineChartProps } from "@mantine/charts";
import { Box } from "@mantine/core";
import { lazy, Suspense } from "react";

const BarChart = lazy(async () => ({ default: (await import("./charts")).BarChart }));
const LineChart = lazy(async () => ({ default: (await import("./charts")).LineChart }));

export const BarPlot = (props: BarChartProps) => (
  <Suspense fallback={<Box h={props.h} />}>
    <BarChart maxBarWidth={56} barChartProps={{ margin: { top: 8 } }} {...props} />
  </Suspense>
);

export const LinePlot = (props: LineChartProps) => (
  <Suspense fallback={<Box h={props.h} />}>
    <LineChart curveType="linear" {...props} />
  </Suspense>
);
