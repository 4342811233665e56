import { Button, Group, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { membersQuery, refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { OneTimeSecret } from "../../ui/OneTimeSecret";
import { Panel } from "../../ui/Panel";
import { MemberRole } from "./MemberRole";
import { useLocale } from "./strings";
import type { Member } from "./types";

export function Members({ project }: { project: Project }) {
  const { t } = useLocale();
  const members = useQuery(membersQuery(project.id));
  const onSuccess = () => refreshProject(project.id);
  const remove = useMutation({
    mutationFn: ({ id }: Member) => unwrap(api.DELETE("/api/members/{id}/", byId(id))),
    onSuccess,
  });
  const reset = useMutation({
    mutationFn: ({ id }: Member) => unwrap(api.POST("/api/members/{id}/reset/", byId(id))),
  });
  const isSure = (member: Member) => confirm(t("team.removeSure", { name: member.username }));
  return (
    <Panel title={t("team.people")} hint={t("team.peopleHint")}>
      {members.data?.length === 0 && <Text size="sm">{t("team.nobody")}</Text>}
      {members.data?.map((member) => (
        <Group key={member.id} gap="xs" mb={{ base: "md", sm: 0 }}>
          <Text size="sm" className="user-text" flex="1 1 160px">
            {member.username}
          </Text>
          <MemberRole key={member.role} member={member} onChanged={onSuccess} />
          <Button variant="default" onClick={() => reset.mutate(member)}>
            {t("team.reset")}
          </Button>
          <Button variant="default" onClick={() => isSure(member) && remove.mutate(member)}>
            {t("team.remove")}
          </Button>
        </Group>
      ))}
      <ErrorAlert error={members.error ?? remove.error ?? reset.error} />
      {reset.data && (
        <OneTimeSecret
          label={t("team.resetLink", { name: reset.variables.username })}
          hint={t("team.resetHint")}
          value={`${location.origin}/reset/${reset.data.secret}`}
        />
      )}
    </Panel>
  );
}
