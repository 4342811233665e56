import { Alert, Button, Group, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useLocale } from "./strings";

/** The starters that are not among the project's versions yet. */
export function Offers({ project }: { project: Project }) {
  const { t, say } = useLocale();
  const { data: offers = [] } = useQuery({
    queryKey: ["projects", project.id, "starters"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/starters/", byId(project.id))),
  });
  const add = useMutation({
    mutationFn: (name: string) =>
      unwrap(api.POST("/api/projects/{id}/starters/", { ...byId(project.id), body: { name } })),
    onSuccess: () => refreshProject(project.id),
  });
  return (
    <>
      {offers.map(({ name, title, is_newer: isNewer }) => {
        const row = (
          <Group key={name} justify="space-between" gap="xs">
            <Text size="sm" c={isNewer ? undefined : "dimmed"} flex="1 1 260px">
              {isNewer ? t("models.newerStarter") : t("models.otherStarter", { title: say(title) })}
            </Text>
            <Button
              size="xs"
              variant={isNewer ? "filled" : "default"}
              disabled={add.isPending}
              onClick={() => add.mutate(name)}
            >
              {t("models.addStarter")}
            </Button>
          </Group>
        );
        return isNewer ? (
          <Alert key={name} py="xs" role="note">
            {row}
          </Alert>
        ) : (
          row
        );
      })}
      <ErrorAlert error={add.error} />
    </>
  );
}
