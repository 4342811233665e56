import { CloseButton, Group, Stack, Title } from "@mantine/core";
import type { ReactNode } from "react";

import { useLocale } from "../i18n";

/** What stands beside an editor. */
export function SidePane(props: { title: string; onClose: () => void; children: ReactNode }) {
  const { t } = useLocale();
  return (
    <section className="side-pane" aria-label={props.title} tabIndex={0}>
      <Group justify="space-between" mb="xs" wrap="nowrap">
        <Title order={2} size="h5">
          {props.title}
        </Title>
        <CloseButton aria-label={t("common.close")} onClick={props.onClose} />
      </Group>
      <Stack gap="sm">{props.children}</Stack>
    </section>
  );
}
