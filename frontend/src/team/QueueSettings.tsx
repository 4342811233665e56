import { Button, Group, NativeSelect, NumberInput, SimpleGrid, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../api/client";
import { refreshProject } from "../api/queries";
import type { Project } from "../api/types";
import { useLocale } from "../i18n";
import { Form } from "../shell/Form";
import { Panel } from "../shell/Panel";
import { Problem } from "../shell/Problem";

const ORDERS = ["import", "random", "confidence"] as const;
const NUMBERS = [
  { name: "lease_minutes", min: 1, max: 10_080 },
  { name: "double_percent", min: 0, max: 100, suffix: "%" },
  { name: "blind_percent", min: 0, max: 100, suffix: "%" },
] as const;

export function QueueSettings({ project }: { project: Project }) {
  const { t } = useLocale();
  const [changes, setChanges] = useState<Partial<Project>>({});
  const save = useMutation({
    mutationFn: (body: typeof changes) =>
      unwrap(api.PATCH("/api/projects/{id}/", { ...byId(project.id), body })),
    onSuccess: () => refreshProject(project.id),
  });
  const change = (name: keyof Project, value: unknown) => setChanges({ ...changes, [name]: value });
  return (
    <Panel title={t("queue.title")} hint={t("queue.hint")}>
      <Form onSubmit={() => save.mutate(changes)}>
        <SimpleGrid cols={2}>
          <NativeSelect
            label={t("queue.order")}
            description={t("queue.hints.order")}
            defaultValue={project.order}
            onChange={(event) => change("order", event.target.value)}
            data={ORDERS.map((value) => ({ value, label: t(`queue.orders.${value}`) }))}
          />
          {NUMBERS.map(({ name, ...limits }) => (
            <NumberInput
              key={name}
              label={t(`queue.${name}`)}
              description={t(`queue.hints.${name}`)}
              defaultValue={project[name]}
              onChange={(value) => change(name, Number(value))}
              allowDecimal={false}
              hideControls
              {...limits}
            />
          ))}
        </SimpleGrid>
        <Problem error={save.error} />
        <Group>
          <Button type="submit" loading={save.isPending}>
            {t("common.save")}
          </Button>
          <Text size="sm" role="status">
            {save.isSuccess && save.variables === changes && t("common.saved")}
          </Text>
        </Group>
      </Form>
    </Panel>
  );
}
