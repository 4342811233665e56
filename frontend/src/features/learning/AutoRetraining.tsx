import { Switch } from "@mantine/core";

import type { Project } from "../../api/types";
import { useSettings } from "../../api/useSettings";
import { NumberSetting } from "../../ui/NumberSetting";
import { Panel } from "../../ui/Panel";
import { SettingsForm } from "../../ui/SettingsForm";
import { useLocale } from "./strings";

export function AutoRetraining({ project }: { project: Project }) {
  const { t } = useLocale();
  const settings = useSettings(project);
  return (
    <Panel title={t("models.automation")} hint={t("models.automationHint")}>
      <SettingsForm settings={settings}>
        <NumberSetting
          settings={settings}
          name="retrain_every"
          label={t("models.every")}
          description={t("models.never")}
          maw={480}
        />
        <Switch
          label={t("models.activateBetter")}
          description={t("models.activateBetterHint")}
          checked={settings.values.activate_better}
          onChange={(event) => settings.change("activate_better", event.target.checked)}
        />
      </SettingsForm>
    </Panel>
  );
}
