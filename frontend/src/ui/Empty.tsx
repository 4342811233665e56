import { Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";

/** Stands where there is nothing yet. It says why, and may offer the way to change that. */
export function Empty({ children, action }: { children: ReactNode; action?: ReactNode }) {
  return (
    <Stack align="center" py={48} px="md">
      <Text size="sm" c="dimmed" ta="center" maw={520}>
        {children}
      </Text>
      {action}
    </Stack>
  );
}
