import { Button, Group, NativeSelect, NumberInput, Text, TextInput } from "@mantine/core";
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
import type { Recipe, Training } from "./types";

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
  const retrain = useCreate({
    send: (body: Training, headers) =>
      unwrap(api.POST("/api/projects/{id}/trainings/", { ...byId(project.id), body, headers })),
    onSuccess: () => refreshProject(project.id),
  });
  const kind = useKind(project.kind);
  const count = project.counts.finished;
  const recipe = form.recipe ?? props.recipe;
  return (
    <Panel
      title={t("models.newVersion")}
      hint={count ? kind.t("trainScope", { count }) : kind.t("nothingSubmitted")}
    >
      <Form onSubmit={() => retrain.mutate(form)}>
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
        <ErrorAlert error={retrain.error} />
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
