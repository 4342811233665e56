import { List, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { Dialog } from "../../ui/Dialog";
import { Loaded } from "../../ui/Loaded";
import { TypedConfirmation } from "../../ui/TypedConfirmation";
import { useLocale } from "./strings";
import type { Erasure, Target } from "./types";

interface Props {
  project: Project;
  target: Target;
  onStarted: (job: number) => void;
  onClose: () => void;
}

export function EraseDialog({ project, target, onStarted, onClose }: Props) {
  const { t } = useLocale();
  const path = byId(project.id);
  const preview = useQuery({
    queryKey: ["erasure", project.id, target],
    queryFn: () =>
      unwrap(api.POST("/api/projects/{id}/erasures/preview/", { ...path, body: target })),
    gcTime: 0,
    refetchOnWindowFocus: false, // the erasure must match the preview that was shown
  });
  const erase = useCreate({
    send: (given: { confirm: string; count: number }, headers) =>
      unwrap(
        api.POST("/api/projects/{id}/erasures/", {
          ...path,
          headers,
          body: { ...target, ...given },
        }),
      ),
    onSuccess(job) {
      onStarted(job.id);
      onClose();
      void refreshProject(project.id);
    },
  });
  return (
    <Dialog title={t("erase.title")} size={600} keys={{}} onClose={onClose}>
      <Loaded query={preview}>
        {(going) => (
          <Stack gap="sm">
            <Consequences going={going} />
            <TypedConfirmation
              name={project.name}
              deed={t("erase.title")}
              request={erase}
              onConfirm={(confirm) => erase.mutate({ confirm, count: going.items })}
              onCancel={onClose}
            />
          </Stack>
        )}
      </Loaded>
    </Dialog>
  );
}

function Consequences({ going }: { going: Erasure }) {
  const { t } = useLocale();
  const list = (names: unknown[]) => names.join(t("erase.comma"));
  const counted = (
    ...names: (
      | "earlier_texts"
      | "annotations"
      | "notes"
      | "predictions"
      | "uploads"
      | "stopped_jobs"
      | "copies_elsewhere"
    )[]
  ) =>
    names.filter((name) => going[name]).map((name) => t(`erase.${name}`, { count: going[name] }));
  const titles = list(going.titles) + (going.items > going.titles.length ? "…" : "");
  const sections = {
    goes: [
      t("erase.items", { count: going.items, titles }),
      ...counted("earlier_texts", "annotations", "notes", "predictions"),
      going.releases.length > 0 && t("erase.releases", { names: list(going.releases) }),
      ...counted("uploads"),
      t("erase.caches"),
      going.rewrites_database && t("erase.sqlite"),
      ...counted("stopped_jobs"),
    ],
    stays: [
      going.models.length > 0 && t("erase.models", { numbers: list(going.models) }),
      ...counted("copies_elsewhere"),
      t("erase.outside"),
      !going.rewrites_database && t("erase.postgresql"),
    ],
  };
  return (["goes", "stays"] as const).map((name) => (
    <section key={name} aria-label={t(`erase.${name}`)}>
      <Text size="sm" fw={600} mb={4}>
        {t(`erase.${name}`)}
      </Text>
      <List size="sm" spacing={2} className="user-text">
        {sections[name].map((line) => line && <List.Item key={line}>{line}</List.Item>)}
      </List>
    </section>
  ));
}
