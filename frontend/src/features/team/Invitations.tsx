import { Button, Group, Table } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import type { Project, Role } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { OneTimeSecret } from "../../ui/OneTimeSecret";
import { Panel } from "../../ui/Panel";
import { RoleSelect } from "./RoleSelect";
import { useLocale } from "./strings";

const PATH = "/api/projects/{id}/invitations/";

export function Invitations({ project }: { project: Project }) {
  const { t, when } = useLocale();
  const [role, setRole] = useState<Role>("annotator");
  const open = useQuery({
    queryKey: ["projects", project.id, "invitations"],
    queryFn: () => unwrap(api.GET(PATH, byId(project.id))),
  });
  const invite = useCreate({
    send: (body: { role: Role }, headers) =>
      unwrap(api.POST(PATH, { ...byId(project.id), body, headers })),
    onSuccess: () => open.refetch(),
  });
  const withdraw = useMutation({
    mutationFn: (id: number) => unwrap(api.DELETE("/api/invitations/{id}/", byId(id))),
    onSuccess() {
      invite.reset();
      return open.refetch();
    },
  });
  return (
    <Panel title={t("team.invitations")} hint={t("team.invitationsHint")}>
      <Group gap="xs">
        <RoleSelect label={t("team.inviteAs")} value={role} onChange={setRole} />
        <Button loading={invite.isPending} onClick={() => invite.mutate({ role })}>
          {t("team.invite")}
        </Button>
      </Group>
      <ErrorAlert error={invite.error ?? withdraw.error} />
      {invite.data && (
        <OneTimeSecret
          label={t("team.link")}
          hint={t("common.shownOnce")}
          value={`${location.origin}/join/${invite.data.secret}`}
        />
      )}
      {Boolean(open.data?.length) && (
        <Table horizontalSpacing={0}>
          <Table.Tbody>
            {open.data?.map(({ id, role, expires_at }) => (
              <Table.Tr key={id}>
                <Table.Td>{t(`team.roles.${role}`)}</Table.Td>
                <Table.Td c="dimmed">{t("team.until", { time: when(expires_at) })}</Table.Td>
                <Table.Td ta="right">
                  <Button size="xs" variant="default" onClick={() => withdraw.mutate(id)}>
                    {t("team.withdraw")}
                  </Button>
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Panel>
  );
}
