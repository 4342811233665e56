import { Button, Group, NativeSelect, NumberInput, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../api/client";
import { refreshProject } from "../api/queries";
import type { Project, Recipe, Training } from "../api/types";
import { useLocale } from "../i18n";
import { useUser } from "../session/useUser";
import { Form } from "../shell/Form";
import { Panel } from "../shell/Panel";
import { Problem } from "../shell/Problem";

const RECIPES = ["fast", "paper"] as const;
const NUMBERS = [
  { name: "epochs", min: 1, max: 200 },
  { name: "seed", min: 0, max: 2 ** 31 - 1 },
] as const;

export function Retraining(props: { project: Project; recipe: Recipe; isBusy: boolean }) {
  const { project, isBusy } = props;
  const { t } = useLocale();
  const user = useUser();
  const [form, setForm] = useState<Training>({});
  const change = (name: keyof Training, value: string | number) =>
    setForm({ ...form, [name]: value === "" ? undefined : value });
  const retrain = useMutation({
    mutationFn: () =>
      unwrap(api.POST("/api/projects/{id}/trainings/", { ...byId(project.id), body: form })),
    onSuccess: () => refreshProject(project.id),
  });
  const { kind } = project;
  const count = project.counts.finished;
  const recipe = form.recipe ?? props.recipe;
  return (
    <Panel
      title={t("models.newVersion")}
      hint={count ? t(`kinds.${kind}.trainScope`, { count }) : t(`kinds.${kind}.nothingSubmitted`)}
    >
      <Form onSubmit={() => retrain.mutate()}>
        <Group grow align="start">
          <NativeSelect
            label={t("models.recipe")}
            value={recipe}
            onChange={(event) => change("recipe", event.target.value)}
            data={RECIPES.map((value) => ({ value, label: t(`models.recipes.${value}`) }))}
          />
          {NUMBERS.map(({ name, ...limits }) => (
            <NumberInput
              key={name}
              label={t(`models.${name}`)}
              placeholder={t("models.default")}
              onChange={(value) => change(name, value)}
              allowDecimal={false}
              hideControls
              {...limits}
            />
          ))}
        </Group>
        {user?.is_superuser && (
          <TextInput
            label={t("models.encoder")}
            placeholder={t("models.encoderHint")}
            onChange={(event) => change("encoder", event.target.value.trim())}
          />
        )}
        <Problem error={retrain.error} />
        <Group wrap="nowrap">
          <Button type="submit" flex="none" disabled={!count || isBusy} loading={retrain.isPending}>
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
