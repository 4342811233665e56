import { Badge, Table, Text } from "@mantine/core";

import { Panel } from "../../ui/Panel";
import { JobName } from "./JobName";
import { useLocale } from "./strings";
import type { Worker } from "./types";

const COLUMNS = ["name", "takes", "device", "heartbeat", "doing"] as const;

export function Workers({ workers }: { workers: Worker[] }) {
  const { t } = useLocale();
  const ago = (seconds: number) =>
    seconds < 120
      ? t("system.secondsAgo", { seconds })
      : t("system.minutesAgo", { minutes: Math.round(seconds / 60) });
  return (
    <Panel title={t("system.workers")} hint={t("system.workersHint")}>
      <Table.ScrollContainer minWidth={640} type="native">
        <Table>
          <Table.Thead>
            <Table.Tr>
              {COLUMNS.map((column) => (
                <Table.Th key={column}>{t(`system.column.${column}`)}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {workers.map(({ name, queues, device, silent_seconds, is_alive, job }) => (
              <Table.Tr key={name}>
                <Table.Td className="user-text">{name}</Table.Td>
                <Table.Td>
                  {queues.map((queue) => t(`system.queue.${queue}`)).join(" · ") ||
                    t("system.scheduler")}
                </Table.Td>
                <Table.Td>{device || "—"}</Table.Td>
                <Table.Td>
                  {ago(silent_seconds)}
                  {!is_alive && (
                    <Badge variant="light" color="red" tt="none" ml="xs">
                      {t("system.silent")}
                    </Badge>
                  )}
                </Table.Td>
                <Table.Td>
                  {job ? (
                    <JobName job={job} />
                  ) : (
                    <Text size="sm" c="dimmed">
                      {is_alive && queues.length ? t("system.idle") : "—"}
                    </Text>
                  )}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
    </Panel>
  );
}
