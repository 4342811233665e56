import { Button, Group, NativeSelect, NumberInput, Text, TextInput } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { useUser } from "../../api/useUser";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Form } from "../../ui/Form";
import { useKind } from "../../ui/kind";
import { Panel } from "../../ui/Panel";
import { useLocale } from "./strings";
import type { ModelVersion, Training } from "./types";

const RECIPES = ["fast", "paper"] as const;
const ALL_LAYERS = -1;
const FROZEN = 0;
const LAYERS = [FROZEN, 1, 2, 4, ALL_LAYERS];
const NUMBERS = [
  { name: "epochs", min: 1, max: 200 },
  { name: "seed", min: 0, max: 2 ** 31 - 1 },
] as const;

export function Retraining(props: { project: Project; active?: ModelVersion; isBusy: boolean }) {
  const { project, isBusy } = props;
  const { t } = useLocale();
  const user = useUser();
  const [form, setForm] = useState<Training>({});
  const change = (name: keyof Training, value: string | number) =>
    setForm({ ...form, [name]: value === "" ? undefined : value });
  const retrain = useCreate({
    send: (body: Training, headers) =>
      unwrap(api.POST("/api/projects/{id}/trainings/", { ...byId(project.id), body, headers })),
    onSuccess: () => refreshProject(project.id),
  });
  const { hint, canLearn } = useScope(project, form.recipe, Boolean(props.active));
  const recipe = form.recipe ?? props.active?.recipe ?? "fast";
  const usualLayers = project.kind === "articles" ? FROZEN : ALL_LAYERS;
  const layers = form.tuned_layers ?? props.active?.tuned_layers ?? usualLayers;
  const nameOf = (count: number) =>
    count > 0
      ? t("models.topLayers", { count })
      : t(count ? "models.allLayers" : "models.noLayers");
  const submit = () =>
    retrain.mutate({ ...form, tuned_layers: recipe === "paper" ? layers : undefined });
  return (
    <Panel title={t("models.newVersion")} hint={hint}>
      <Form onSubmit={submit}>
        <Group grow align="start">
          <NativeSelect
            label={t("models.recipe")}
            value={recipe}
            onChange={(event) => change("recipe", event.target.value)}
            data={RECIPES.filter((one) => project.recipes.includes(one)).map((value) => ({
              value,
              label: t(`models.recipes.${value}`),
            }))}
          />
          {NUMBERS.map(({ name, ...limits }) => (
            <NumberInput
              key={name}
              label={t(`models.${name}`)}
              placeholder={t(name === "epochs" ? "models.automatic" : "models.default")}
              onChange={(value) => change(name, value)}
              allowDecimal={false}
              hideControls
              {...limits}
            />
          ))}
        </Group>
        {recipe === "paper" && (
          <NativeSelect
            label={t("models.layers")}
            value={layers}
            onChange={(event) => change("tuned_layers", Number(event.target.value))}
            data={[...new Set([...LAYERS, layers])].map((count) => ({
              value: String(count),
              label: nameOf(count),
            }))}
          />
        )}
        {user?.is_superuser && (
          <TextInput
            label={t("models.encoder")}
            placeholder={t("models.encoderHint")}
            onChange={(event) => change("encoder", event.target.value.trim())}
          />
        )}
        <ErrorAlert error={retrain.error} />
        <Group wrap="nowrap">
          <Button
            type="submit"
            flex="none"
            disabled={!canLearn || isBusy}
            loading={retrain.isPending}
          >
            {t("models.retrain")}
          </Button>
          <Text size="sm" c="dimmed">
            {t(`models.recipeHints.${recipe}`)}
          </Text>
        </Group>
      </Form>
    </Panel>
  );
}

/** What a run would learn from and be judged on, in a few sentences. */
function useScope(project: Project, recipe: Training["recipe"], hasRival: boolean) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const params = { path: { id: project.id }, query: { recipe } };
  const { data: scope } = useQuery({
    queryKey: ["projects", project.id, "trainings", recipe],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/trainings/", { params })),
    placeholderData: keepPreviousData,
  });
  if (!scope) return { canLearn: project.counts.finished > 0 };
  const { taught, part, documents, needed, seen } = scope;
  const finished = scope.train + scope.dev + scope.test + scope.none;
  if (!finished) return { hint: kind.t("nothingSubmitted"), canLearn: false };
  if (!taught) return { hint: t("models.scope.reserved"), canLearn: false };
  const judged =
    part === "dev" || part === "test"
      ? t("models.scope.judgedOnPart", { count: documents, part: t(`models.parts.${part}`) })
      : t("models.scope.judged", { count: documents });
  const sentences = [
    t("models.scope.taught", { taught, count: finished }),
    hasRival && judged,
    hasRival && seen > 0 && t("models.scope.seen", { count: seen }),
    hasRival && documents < needed && t("models.scope.tooFew", { needed }),
  ];
  return { hint: sentences.filter(Boolean).join(t("models.scope.between")), canLearn: true };
}
