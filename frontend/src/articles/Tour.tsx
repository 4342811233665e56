import { Button, CloseButton, Group, Text } from "@mantine/core";
import { use, useState } from "react";

import { useLocale } from "./strings";
import { UnitContext } from "./unit";

/** Each stop outlines a part of the page, by `data-stop` in the style sheet. */
const STOPS = ["read", "doubt", "correct", "cut", "overview", "pin", "submit"] as const;
const FOR_SEGMENTS = ["cut", "overview"];

/** A band above the editor, so that a person can try each thing while they read of it. */
export function Tour({ onEnd }: { onEnd: () => void }) {
  const { t } = useLocale();
  const [at, setAt] = useState(0);
  const isSegmented = use(UnitContext) !== "paragraph";
  const stops = STOPS.filter((stop) => isSegmented || !FOR_SEGMENTS.includes(stop));
  const isLast = at === stops.length - 1;
  return (
    <Group
      component="section"
      className="tour"
      aria-label={t("tour.title")}
      data-stop={stops[at]}
      wrap="nowrap"
      gap="sm"
    >
      <Text size="sm" fw={600} flex="none">
        {t("tour.title")} {at + 1} / {stops.length}
      </Text>
      <Text size="sm" flex={1} aria-live="polite">
        {t(`tour.${stops[at]}`)}
      </Text>
      <Button size="xs" variant="default" disabled={!at} onClick={() => setAt(at - 1)}>
        {t("tour.back")}
      </Button>
      <Button size="xs" onClick={isLast ? onEnd : () => setAt(at + 1)}>
        {t(isLast ? "tour.done" : "tour.on")}
      </Button>
      <CloseButton aria-label={t("tour.skip")} title={t("tour.skip")} onClick={onEnd} />
    </Group>
  );
}
