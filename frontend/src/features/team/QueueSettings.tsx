import { NativeSelect, NumberInput, SimpleGrid } from "@mantine/core";

import type { Project } from "../../api/types";
import { useSettings } from "../../api/useSettings";
import { Panel } from "../../ui/Panel";
import { SettingsForm } from "../../ui/SettingsForm";
import { useLocale } from "./strings";

const ORDERS = ["import", "random", "confidence"] as const;
const NUMBERS = [
  { name: "lease_minutes", min: 1, max: 10_080 },
  { name: "double_percent", min: 0, max: 100, suffix: "%" },
  { name: "blind_percent", min: 0, max: 100, suffix: "%" },
] as const;

export function QueueSettings({ project }: { project: Project }) {
  const { t } = useLocale();
  const settings = useSettings(project);
  const { change } = settings;
  return (
    <Panel title={t("queue.title")} hint={t("queue.hint")}>
      <SettingsForm settings={settings}>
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
      </SettingsForm>
    </Panel>
  );
}
