// A module apart, so that only a page with a plot loads the library.
import "@mantine/charts/styles.css";

export { BarChart, LineChart } from "@mantine/charts";
