import { NumberInput, Switch } from "@mantine/core";

import type { Project } from "../../api/types";
import { useSettings } from "../../api/useSettings";
import { Panel } from "../../ui/Panel";
import { SettingsForm } from "../../ui/SettingsForm";
import { useLocale } from "./strings";

export function AutoRetraining({ project }: { project: Project }) {
  const { t } = useLocale();
  const settings = useSettings(project);
  return (
    <Panel title={t("models.automation")} hint={t("models.automationHint")}>
      <SettingsForm settings={settings}>
        <NumberInput
          label={t("models.every")}
          placeholder={t("models.never")}
          defaultValue={project.retrain_every || ""}
          onChange={(value) => settings.change("retrain_every", Number(value))}
          min={0}
          max={1_000_000}
          allowDecimal={false}
          hideControls
        />
        <Switch
          label={t("models.activateBetter")}
          description={t("models.activateBetterHint")}
          defaultChecked={project.activate_better}
          onChange={(event) => settings.change("activate_better", event.target.checked)}
        />
      </SettingsForm>
    </Panel>
  );
}
