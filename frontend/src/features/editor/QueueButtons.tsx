import { Button, Group, Text } from "@mantine/core";
import { IconArrowRight } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import type { Project } from "../../api/types";
import { total } from "../../ui/itemStatus";
import { useLocale } from "./strings";
import { useNext } from "./useItemNavigation";

/** The ways into a project's queues. */
export function QueueButtons({ project }: { project: Project }) {
  const { t } = useLocale();
  const { next, error, isPending } = useNext(project.id);
  const { data: waiting } = useQuery({
    queryKey: ["projects", project.id, "to-review"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/to-review/", byId(project.id))),
    enabled: project.role !== "annotator",
  });
  const proposed = waiting?.proposed ?? 0;
  const count = project.counts.disputed + proposed;
  if (!total(project.counts)) return null;
  return (
    <Group gap="xs" wrap="nowrap">
      {error && (
        <Text role="alert" size="sm" c="red.9" maw={260}>
          {error.message}
        </Text>
      )}
      {project.role !== "annotator" && count > 0 && (
        <Button variant="default" onClick={() => next({ review: true })}>
          {t(proposed ? "queue.reviewAll" : "queue.review", { count })}
        </Button>
      )}
      <Button
        loading={isPending}
        rightSection={<IconArrowRight size={16} />}
        onClick={() => next({ review: false })}
      >
        {t("queue.start")}
      </Button>
    </Group>
  );
}
