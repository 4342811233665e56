import { Checkbox, NativeSelect, SimpleGrid } from "@mantine/core";

import type { Project } from "../../api/types";
import { useSettings } from "../../api/useSettings";
import { NumberSetting } from "../../ui/NumberSetting";
import { Panel } from "../../ui/Panel";
import { SettingsForm } from "../../ui/SettingsForm";
import { useLocale } from "./strings";

const ORDERS = ["import", "random", "confidence"] as const;
const NUMBERS = ["lease_minutes", "double_percent", "overlap", "blind_percent"] as const;

export function QueueSettings({ project }: { project: Project }) {
  const { t } = useLocale();
  const settings = useSettings(project);
  const { change } = settings;
  return (
    <Panel title={t("queue.title")} hint={t("queue.hint")}>
      <SettingsForm settings={settings}>
        <SimpleGrid cols={{ base: 1, sm: 2 }}>
          <NativeSelect
            label={t("queue.order")}
            description={t("queue.hints.order")}
            defaultValue={project.order}
            onChange={(event) => change("order", event.target.value)}
            data={ORDERS.map((value) => ({ value, label: t(`queue.orders.${value}`) }))}
          />
          {NUMBERS.map((name) => (
            <NumberSetting
              key={name}
              {...{ settings, name }}
              label={t(`queue.${name}`)}
              description={t(`queue.hints.${name}`)}
              suffix={name.endsWith("percent") ? "%" : undefined}
            />
          ))}
        </SimpleGrid>
        <Checkbox
          label={t("queue.assigned_only")}
          description={t("queue.hints.assigned_only")}
          checked={settings.values.assigned_only}
          onChange={(event) => change("assigned_only", event.target.checked)}
        />
      </SettingsForm>
    </Panel>
  );
}
