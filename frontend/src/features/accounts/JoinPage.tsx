import { Button } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useParams } from "react-router";

import { api, unwrap } from "../../api/client";
import { useUser } from "../../api/useUser";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Loaded } from "../../ui/Loaded";
import { AuthForm, NameField, PasswordField } from "./fields";
import { LoginPage } from "./LoginPage";
import { useLocale } from "./strings";

export function JoinPage() {
  const { t } = useLocale();
  const user = useUser();
  const params = { path: { secret: useParams().secret ?? "" } };
  const [username, setUsername] = useState("");
  const [password, setPassword] = useState("");
  const [hasAccount, setHasAccount] = useState(false);
  const invitation = useQuery({
    queryKey: ["join", params],
    queryFn: () => unwrap(api.GET("/api/join/{secret}/", { params })),
  });
  const body = user ? {} : { account: { username, password } };
  const join = useMutation({
    mutationFn: () => unwrap(api.POST("/api/join/{secret}/", { params, body })),
    onSuccess: () => location.replace(`/projects/${invitation.data?.project}`),
  });
  if (hasAccount && !user) return <LoginPage />;
  return (
    <Loaded query={invitation}>
      {({ project_name: project, role }) => (
        <AuthForm
          title={t("account.joinTitle", { project })}
          hint={t("account.joinHint", { role: t(`team.roles.${role}`) })}
          onSubmit={join.mutate}
        >
          {!user && (
            <>
              <NameField value={username} onChange={setUsername} />
              <PasswordField
                label={t("session.password")}
                value={password}
                onChange={setPassword}
                isNew
              />
            </>
          )}
          <ErrorAlert error={join.error} />
          <Button type="submit" loading={join.isPending}>
            {user ? t("account.joinAs", { name: user.username }) : t("account.join")}
          </Button>
          {!user && (
            <Button variant="subtle" onClick={() => setHasAccount(true)}>
              {t("account.haveOne")}
            </Button>
          )}
        </AuthForm>
      )}
    </Loaded>
  );
}
