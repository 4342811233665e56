import { Group, Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

interface Props {
  title: string;
  hint?: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, hint, action, children }: Props) {
  return (
    <Paper component="section" aria-label={title} withBorder p="md" miw={0}>
      <Stack gap="sm">
        <Group justify="space-between" align="start">
          <div style={{ flex: "1 1 240px" }}>
            <Title order={2} size="h5">
              {title}
            </Title>
            <Text size="sm" c="dimmed">
              {hint}
            </Text>
          </div>
          {action}
        </Group>
        {children}
      </Stack>
    </Paper>
  );
}
