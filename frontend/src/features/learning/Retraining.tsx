import { Button, Checkbox, Group, Text } from "@mantine/core";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { Form } from "../../ui/Form";
import { More } from "../../ui/More";
import { Outcome } from "../../ui/Outcome";
import { ALL_LAYERS } from "./settings";
import { useLocale } from "./strings";
import { TrainingFields } from "./TrainingFields";
import type { ModelVersion, Training } from "./types";
import { useScope } from "./useScope";

interface Props {
  project: Project;
  active?: ModelVersion;
  /** Other systems have given opinions. */
  hasSources: boolean;
  isBusy: boolean;
}

export function Retraining({ project, active, hasSources, isBusy }: Props) {
  const { t } = useLocale();
  const [form, setForm] = useState<Training>({});
  const change = (name: keyof Training, value: string | number) =>
    setForm({ ...form, [name]: value === "" ? undefined : value });
  const retrain = useCreate({
    send: (body: Training, headers) =>
      unwrap(api.POST("/api/projects/{id}/trainings/", { ...byId(project.id), body, headers })),
    onSuccess: () => refreshProject(project.id),
  });
  const { hint, canLearn } = useScope(project, form.recipe, Boolean(active));
  const recipe = form.recipe ?? active?.recipe ?? "fast";
  const usualLayers = project.kind === "articles" ? 0 : ALL_LAYERS;
  const layers = form.tuned_layers ?? active?.tuned_layers ?? usualLayers;
  const submit = () =>
    retrain.mutate({ ...form, tuned_layers: recipe === "paper" ? layers : undefined });
  return (
    <Form onSubmit={submit} gap="xs">
      <Group>
        <Button type="submit" disabled={!canLearn || isBusy} loading={retrain.isPending}>
          {t("models.retrain")}
        </Button>
        <Text size="sm" c="dimmed" flex="1 1 260px">
          {hint}
        </Text>
      </Group>
      {hasSources && (
        <Checkbox
          label={t("models.fromOpinions")}
          onChange={(event) => setForm({ ...form, opinions: event.target.checked })}
        />
      )}
      {retrain.error && <Outcome isFailure>{retrain.error.message}</Outcome>}
      <More title={t("models.settings")}>
        <TrainingFields {...{ project, recipe, layers }} onChange={change} />
      </More>
    </Form>
  );
}
