import { Button, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Panel } from "../../ui/Panel";
import { useLocale } from "./strings";

export function PastChanges(props: { project: Project; onUndo: (id: number) => void }) {
  const { project, onUndo } = props;
  const { t, say, when } = useLocale();
  const { data, error } = useQuery({
    queryKey: ["projects", project.id, "scheme changes"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/scheme/changes/", byId(project.id))),
  });
  if (!data?.length) return <ErrorAlert error={error} />;
  return (
    <Panel title={t("scheme.past")} hint={t("scheme.pastHint")}>
      {data.map(({ id, author, created_at, changes }, at) => (
        <Group key={id} justify="space-between" wrap="nowrap" className="user-text">
          <div>
            <Text size="sm" lineClamp={3}>
              {changes.map(say).join(" ")}
            </Text>
            <Text size="xs" c="dimmed">
              {when(created_at)} · {author ?? t("scheme.commandLine")}
            </Text>
          </div>
          {!project.is_archived && (
            <Button size="xs" variant="default" flex="none" onClick={() => onUndo(id)}>
              {t(at ? "scheme.undoFrom" : "scheme.undo")}
            </Button>
          )}
        </Group>
      ))}
    </Panel>
  );
}
