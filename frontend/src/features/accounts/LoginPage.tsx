import { Button, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, unwrap } from "../../api/client";
import { enterSession } from "../../api/queries";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { AuthForm, NameField, PasswordField } from "./fields";
import { useLocale } from "./strings";

export function LoginPage() {
  const { t } = useLocale();
  const [username, setUsername] = useState("");
  const [password, setPassword] = useState("");
  const logIn = useMutation({
    mutationFn: () => unwrap(api.POST("/api/session/", { body: { username, password } })),
    onSuccess: enterSession,
  });
  return (
    <AuthForm title={t("session.title")} hint={t("session.tagline")} onSubmit={logIn.mutate}>
      <NameField value={username} onChange={setUsername} />
      <PasswordField label={t("session.password")} value={password} onChange={setPassword} />
      <ErrorAlert error={logIn.error} />
      <Button type="submit" loading={logIn.isPending}>
        {t("session.logIn")}
      </Button>
      <Text c="dimmed" size="xs">
        {t("session.hint")}
      </Text>
    </AuthForm>
  );
}
