import { Badge, Button, Table } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { useUser } from "../../api/useUser";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { OneTimeSecret } from "../../ui/OneTimeSecret";
import { Outcome } from "../../ui/Outcome";
import { Panel } from "../../ui/Panel";
import { useLocale } from "./strings";
import type { Account } from "./types";

const COLUMNS = ["name", "roles", "login", "tokens"] as const;

export function Accounts() {
  const { t } = useLocale();
  const accounts = useQuery({
    queryKey: ["accounts"],
    queryFn: () => unwrap(api.GET("/api/accounts/")),
  });
  return (
    <Panel title={t("accounts.title")} hint={t("accounts.hint")}>
      <ErrorAlert error={accounts.error} />
      <Table.ScrollContainer minWidth={640} type="native">
        <Table>
          <Table.Thead>
            <Table.Tr>
              {COLUMNS.map((column) => (
                <Table.Th key={column}>{t(`accounts.column.${column}`)}</Table.Th>
              ))}
              <Table.Td />
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {accounts.data?.map((account) => (
              <Row key={account.id} account={account} onChanged={() => accounts.refetch()} />
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
    </Panel>
  );
}

function Row({ account, onChanged }: { account: Account; onChanged: () => unknown }) {
  const { t, when } = useLocale();
  const user = useUser();
  const { id, username: name, is_open, is_superuser, roles, last_login, tokens } = account;
  const change = useMutation({
    async mutationFn(): Promise<{ secret?: string }> {
      if (!is_open) return unwrap(api.POST("/api/accounts/{id}/reopen/", byId(id)));
      await unwrap(api.POST("/api/accounts/{id}/close/", byId(id)));
      return {};
    },
    onSettled: onChanged,
  });
  const secret = change.data?.secret;
  return (
    <>
      <Table.Tr>
        <Table.Td className="user-text">
          {name}
          {!is_open && (
            <Badge variant="default" tt="none" ml="xs">
              {t("accounts.closed")}
            </Badge>
          )}
        </Table.Td>
        <Table.Td className="user-text">
          {is_superuser
            ? t("accounts.superuser")
            : roles.map(({ project, role }) => (
                <div key={project}>
                  {t("accounts.role", { project, role: t(`team.roles.${role}`) })}
                </div>
              ))}
        </Table.Td>
        <Table.Td>{last_login ? when(last_login) : "—"}</Table.Td>
        <Table.Td>{tokens}</Table.Td>
        <Table.Td align="right" w={1}>
          {id !== user?.id && (
            <Button
              size="xs"
              variant="default"
              loading={change.isPending}
              onClick={() =>
                confirm(t(is_open ? "accounts.closeSure" : "accounts.reopenSure", { name })) &&
                change.mutate()
              }
            >
              {t(is_open ? "accounts.close" : "accounts.reopen")}
            </Button>
          )}
        </Table.Td>
      </Table.Tr>
      {(change.isSuccess || change.isError) && (
        <Table.Tr>
          <Table.Td colSpan={COLUMNS.length + 1}>
            {secret ? (
              <OneTimeSecret
                label={t("accounts.link", { name })}
                hint={t("accounts.linkHint")}
                value={`${location.origin}/reset/${secret}`}
              />
            ) : (
              <Outcome isFailure={change.isError} onClose={change.reset}>
                {change.error?.message ?? t("accounts.done", { name })}
              </Outcome>
            )}
          </Table.Td>
        </Table.Tr>
      )}
    </>
  );
}
