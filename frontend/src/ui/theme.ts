import { createTheme, type CSSVariablesResolver } from "@mantine/core";

const fontFamily =
  'system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif';

export const theme = createTheme({
  fontFamily,
  headings: { fontFamily, fontWeight: "600" },
  defaultRadius: "md",
  primaryColor: "jade",
  primaryShade: 7,
  respectReducedMotion: true,
  cursorType: "pointer",
  components: {
    Alert: { defaultProps: { py: "xs" } },
    TableScrollContainer: { defaultProps: { type: "native", tabIndex: 0 } }, // so that keys scroll it
  },
  colors: {
    // prettier-ignore
    jade: [
      "#eef8f5", "#dcefea", "#b5ded4", "#8bccbd", "#69bda9",
      "#4aa892", "#2f8a79", "#1f6f63", "#17594f", "#0f443c",
    ],
  },
});

/** Mantine's own grey is too faint to read on white, and its warm colours on their tints. */
export const variables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--mantine-color-dimmed": "#5f6a70",
    "--mantine-color-red-light-color": "#b02020",
    "--mantine-color-orange-light-color": "#9a3408",
    "--mantine-color-yellow-light-color": "#7a4b00",
  },
  dark: {},
});
