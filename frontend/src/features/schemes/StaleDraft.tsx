import { Alert, Button, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";

import { api, unwrap } from "../../api/client";
import { queryClient } from "../../api/queries";
import type { Project } from "../../api/types";
import { schemeQuery } from "../../api/useScheme";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { carried } from "./carrying";
import type { Draft } from "./edits";
import { useLocale } from "./strings";

interface Props {
  project: Project;
  draft: Draft;
  isStale: boolean;
  onCarried: (draft: Draft) => void;
}

/** Offers to carry the draft onto a scheme that has changed, and then says how that went. */
export function StaleDraft({ project, draft, isStale, onCarried }: Props) {
  const { t } = useLocale();
  const carrying = useMutation({
    async mutationFn() {
      const params = { path: { id: project.id }, query: { base: draft.base } };
      const [earlier, saved] = await Promise.all([
        unwrap(api.GET("/api/projects/{id}/scheme/earlier/", { params })),
        queryClient.fetchQuery({ ...schemeQuery(project.id), staleTime: 0 }),
      ]);
      return carried(draft, earlier, saved);
    },
    onSuccess: (outcome) => onCarried(outcome.draft),
  });
  if (isStale)
    return (
      <Alert color="yellow">
        <Stack gap="xs" align="start">
          {t("scheme.overtaken")}
          <Button size="xs" loading={carrying.isPending} onClick={() => carrying.mutate()}>
            {t("scheme.carry")}
          </Button>
          <ErrorAlert error={carrying.error} />
        </Stack>
      </Alert>
    );
  if (carrying.data?.draft.base !== draft.base) return null;
  const { overruled, dropped } = carrying.data;
  const about = (key: "overruled" | "dropped", names: string[]) =>
    names.length > 0 && <div>{t(`scheme.${key}`, { names: names.join(t("scheme.comma")) })}</div>;
  return (
    <Alert color={overruled.length || dropped.length ? "orange" : "jade"} className="user-text">
      {t("scheme.carried")}
      {about("overruled", overruled)}
      {about("dropped", dropped)}
    </Alert>
  );
}
