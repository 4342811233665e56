/** As a `ref`. */
export const intoView = (row: HTMLElement | null) => void row?.scrollIntoView({ block: "nearest" });
