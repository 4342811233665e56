import { useLocalStorage } from "@mantine/hooks";

/** Whether the guideline stands beside the editor. */
export const useShowsGuideline = () =>
  useLocalStorage({ key: "wenmai.guideline", defaultValue: false, getInitialValueInEffect: false });
