import { Button, Paper, PasswordInput, Stack, Text, TextInput, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "../api/client";
import { queryClient, sessionQuery } from "../api/queries";
import { useLocale } from "../i18n";
import { Problem } from "../shell/Problem";

export function LoginPage() {
  const { t } = useLocale();
  const [username, setUsername] = useState("");
  const [password, setPassword] = useState("");
  const logIn = useMutation({
    mutationFn: () => unwrap(api.POST("/api/session/", { body: { username, password } })),
    onSuccess(session) {
      // What was fetched before may have been somebody else's.
      queryClient.removeQueries({ predicate: (query) => query.queryKey[0] !== "session" });
      queryClient.setQueryData(sessionQuery.queryKey, session);
    },
  });
  return (
    <Paper withBorder p="xl" maw={400} mx="auto" mt="12vh">
      <form
        onSubmit={(event) => {
          event.preventDefault();
          logIn.mutate();
        }}
      >
        <Stack>
          <div>
            <Title order={1} size="h3">
              {t("session.title")}
            </Title>
            <Text c="dimmed" size="sm">
              {t("session.tagline")}
            </Text>
          </div>
          <TextInput
            label={t("session.username")}
            value={username}
            onChange={(event) => setUsername(event.target.value)}
            autoComplete="username"
            autoFocus
            required
            withAsterisk={false}
          />
          <PasswordInput
            label={t("session.password")}
            value={password}
            onChange={(event) => setPassword(event.target.value)}
            autoComplete="current-password"
            visibilityToggleButtonProps={{ "aria-label": t("session.reveal") }}
            required
            withAsterisk={false}
          />
          <Problem error={logIn.error} />
          <Button type="submit" loading={logIn.isPending}>
            {t("session.logIn")}
          </Button>
          <Text c="dimmed" size="xs">
            {t("session.hint")}
          </Text>
        </Stack>
      </form>
    </Paper>
  );
}
