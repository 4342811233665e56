import { Alert } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import type { Project, Scheme } from "../../api/types";
import { useLocale } from "./strings";

const NAMED = 8;

/** Says which labels the active model has yet to learn. */
export function ModelNotice({ project, scheme }: { project: Project; scheme: Scheme }) {
  const { t } = useLocale();
  const { data } = useQuery({
    queryKey: ["projects", project.id, "scheme model", project.scheme_digest],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/scheme/model/", byId(project.id))),
  });
  if (!data?.unlearned.length) return null;
  const { version, unlearned } = data;
  const names = [...unlearned.slice(0, NAMED), ...(unlearned.length > NAMED ? ["…"] : [])];
  const isAll = scheme.labels.every(({ name }) => unlearned.includes(name));
  return (
    <Alert py="xs" className="user-text">
      {t(isAll ? "scheme.knowsNone" : "scheme.unlearned", {
        version,
        names: names.join(t("scheme.comma")),
      })}
    </Alert>
  );
}
