import { Button } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useParams } from "react-router";

import { api, unwrap } from "../../api/client";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Loaded } from "../../ui/Loaded";
import { AuthForm, PasswordField } from "./fields";
import { useLocale } from "./strings";

export function ResetPage() {
  const { t } = useLocale();
  const params = { path: { secret: useParams().secret ?? "" } };
  const [password, setPassword] = useState("");
  const person = useQuery({
    queryKey: ["reset", params],
    queryFn: () => unwrap(api.GET("/api/reset/{secret}/", { params })),
  });
  const reset = useMutation({
    mutationFn: () => unwrap(api.POST("/api/reset/{secret}/", { params, body: { password } })),
    onSuccess: () => location.replace("/"),
  });
  return (
    <Loaded query={person}>
      {({ username: name }) => (
        <AuthForm
          title={t("account.resetTitle")}
          hint={t("account.resetHint", { name })}
          onSubmit={reset.mutate}
        >
          <PasswordField label={t("account.new")} value={password} onChange={setPassword} isNew />
          <ErrorAlert error={reset.error} />
          <Button type="submit" loading={reset.isPending}>
            {t("account.change")}
          </Button>
        </AuthForm>
      )}
    </Loaded>
  );
}
