import { Button, CloseButton, Group, Stack, Title } from "@mantine/core";
import { type ReactNode, useState } from "react";

import { useLocale } from "../i18n";

/** What stands beside an editor. On most screens it shares a column with the editor's panel. */
export function SidePane(props: { title: string; onClose: () => void; children: ReactNode }) {
  const { t } = useLocale();
  const [isTall, setTall] = useState(false);
  return (
    <section
      className="side-pane"
      aria-label={props.title}
      tabIndex={0}
      data-tall={isTall || undefined}
    >
      <Group component="header" gap={4} wrap="nowrap">
        <Title order={2} size="h5" flex={1}>
          {props.title}
        </Title>
        <Button
          className="enlarge"
          variant="subtle"
          color="gray"
          c="dimmed"
          fw={400}
          size="compact-xs"
          onClick={() => setTall(!isTall)}
        >
          {t(isTall ? "panes.shrink" : "panes.enlarge")}
        </Button>
        <CloseButton aria-label={t("common.close")} onClick={props.onClose} />
      </Group>
      <Stack gap="sm">{props.children}</Stack>
    </section>
  );
}
