import { Badge, Group, SimpleGrid, Text } from "@mantine/core";

import { Panel } from "../../ui/Panel";
import { useLocale } from "./strings";
import type { Queue } from "./types";

export function Queues({ queues }: { queues: Queue[] }) {
  const { t, when } = useLocale();
  return (
    <SimpleGrid cols={{ base: 1, sm: 3 }}>
      {queues.map((queue) => (
        <Panel
          key={queue.name}
          title={t(`system.queue.${queue.name}`)}
          action={
            <Badge variant="light" color={queue.workers ? "jade" : "red"} tt="none" flex="none">
              {queue.workers ? t("system.served", { count: queue.workers }) : t("system.unserved")}
            </Badge>
          }
        >
          <Group gap="xl">
            {(["queued", "running"] as const).map((status) => (
              <div key={status}>
                <Text size="xl" fw={600}>
                  {queue[status]}
                </Text>
                <Text size="sm" c="dimmed">
                  {t(`jobs.status.${status}`)}
                </Text>
              </div>
            ))}
          </Group>
          {queue.oldest_queued_at && (
            <Text size="sm">{t("system.since", { time: when(queue.oldest_queued_at) })}</Text>
          )}
        </Panel>
      ))}
    </SimpleGrid>
  );
}
