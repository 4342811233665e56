import { Button } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useParams } from "react-router";

import { api, unwrap } from "../api/client";
import { useLocale } from "../i18n";
import { Loaded } from "../shell/Loaded";
import { Problem } from "../shell/Problem";
import { Door, PasswordField } from "./fields";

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
        <Door
          title={t("account.resetTitle")}
          hint={t("account.resetHint", { name })}
          onSubmit={reset.mutate}
        >
          <PasswordField label={t("account.new")} value={password} onChange={setPassword} isNew />
          <Problem error={reset.error} />
          <Button type="submit" loading={reset.isPending}>
            {t("account.change")}
          </Button>
        </Door>
      )}
    </Loaded>
  );
}
