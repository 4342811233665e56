import { Button } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { useUser } from "../../api/useUser";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { RoleSelect } from "./RoleSelect";
import { useLocale } from "./strings";
import type { Member } from "./types";

/** An arrow key changes a list's value, so choosing a role and giving it are two steps. */
export function MemberRole({ member, onChanged }: { member: Member; onChanged: () => unknown }) {
  const { t } = useLocale();
  const user = useUser();
  const [role, setRole] = useState(member.role);
  const change = useMutation({
    mutationFn: () => unwrap(api.PUT("/api/members/{id}/", { ...byId(member.id), body: { role } })),
    onSuccess: onChanged,
  });
  const isSure = () =>
    member.user !== user?.id || user.is_superuser || confirm(t("team.ownRoleSure"));
  return (
    <>
      <ErrorAlert error={change.error} />
      {role !== member.role && (
        <Button loading={change.isPending} onClick={() => isSure() && change.mutate()}>
          {t("team.changeRole")}
        </Button>
      )}
      <RoleSelect
        label={t("team.roleOf", { name: member.username })}
        value={role}
        onChange={setRole}
      />
    </>
  );
}
