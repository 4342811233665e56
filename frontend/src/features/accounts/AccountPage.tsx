import {
  Anchor,
  Button,
  Container,
  Group,
  Stack,
  Table,
  Text,
  TextInput,
  Title,
} from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { useCreate } from "../../api/useCreate";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Form } from "../../ui/Form";
import { OneTimeSecret } from "../../ui/OneTimeSecret";
import { Panel } from "../../ui/Panel";
import { PasswordField } from "./fields";
import { useLocale } from "./strings";

export function AccountPage({ children }: { children: ReactNode }) {
  const { t } = useLocale();
  useDocumentTitle(t("common.pageTitle", { page: t("account.title") }));
  return (
    <Container size="md" py="xl">
      <Stack>
        <Title order={1} size="h2">
          {t("account.title")}
        </Title>
        {children}
        <Password />
        <Tokens />
      </Stack>
    </Container>
  );
}

function Password() {
  const { t } = useLocale();
  const [current, setCurrent] = useState("");
  const [password, setPassword] = useState("");
  const change = useMutation({
    mutationFn: () => unwrap(api.POST("/api/password/", { body: { current, password } })),
    onSuccess() {
      setCurrent("");
      setPassword("");
    },
  });
  return (
    <Panel title={t("session.password")} hint={t("account.passwordHint")}>
      <Form onSubmit={change.mutate} maw={360} gap="sm">
        <PasswordField label={t("account.current")} value={current} onChange={setCurrent} />
        <PasswordField label={t("account.new")} value={password} onChange={setPassword} isNew />
        <ErrorAlert error={change.error} />
        <Group>
          <Button type="submit" loading={change.isPending}>
            {t("account.change")}
          </Button>
          <Text size="sm" role="status">
            {change.isSuccess && t("common.saved")}
          </Text>
        </Group>
      </Form>
    </Panel>
  );
}

function Tokens() {
  const { t, when } = useLocale();
  const [name, setName] = useState("");
  const tokens = useQuery({ queryKey: ["tokens"], queryFn: () => unwrap(api.GET("/api/tokens/")) });
  const create = useCreate({
    send: (body: { name: string }, headers) => unwrap(api.POST("/api/tokens/", { body, headers })),
    onSuccess() {
      setName("");
      return tokens.refetch();
    },
  });
  const revoke = useMutation({
    mutationFn: (id: number) => unwrap(api.DELETE("/api/tokens/{id}/", byId(id))),
    onSuccess() {
      create.reset();
      return tokens.refetch();
    },
  });
  return (
    <Panel
      title={t("account.tokens")}
      hint={t("account.tokensHint")}
      action={
        <Anchor href="/api/docs/" target="_blank" size="sm">
          {t("account.reference")}
        </Anchor>
      }
    >
      <Form onSubmit={() => create.mutate({ name })}>
        <Group align="end" gap="xs">
          <TextInput
            label={t("account.tokenName")}
            value={name}
            onChange={(event) => setName(event.target.value)}
            maxLength={100}
            w={260}
          />
          <Button type="submit" disabled={!name.trim()} loading={create.isPending}>
            {t("common.create")}
          </Button>
        </Group>
      </Form>
      <ErrorAlert error={create.error ?? revoke.error ?? tokens.error} />
      {create.data && (
        <OneTimeSecret
          label={t("account.token")}
          hint={t("common.shownOnce")}
          value={create.data.secret}
        />
      )}
      <Table horizontalSpacing={0}>
        <Table.Tbody>
          {tokens.data?.map((token) => (
            <Table.Tr key={token.id}>
              <Table.Td className="user-text">{token.name}</Table.Td>
              <Table.Td c="dimmed">{when(token.created_at)}</Table.Td>
              <Table.Td ta="right">
                <Button size="xs" variant="default" onClick={() => revoke.mutate(token.id)}>
                  {t("account.revoke")}
                </Button>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Panel>
  );
}
