import { Autocomplete, Textarea } from "@mantine/core";

import type { Project } from "../../api/types";
import { useSettings } from "../../api/useSettings";
import { Panel } from "../../ui/Panel";
import { SettingsForm } from "../../ui/SettingsForm";
import { useLocale } from "./strings";

const LICENCES = [
  ...["CC-BY-4.0", "CC-BY-SA-4.0", "CC-BY-NC-4.0", "CC-BY-NC-SA-4.0"],
  ...["CC0-1.0", "Apache-2.0", "MIT"],
];

/** What each release says of the corpus. */
export function Credits({ project }: { project: Project }) {
  const { t } = useLocale();
  const settings = useSettings(project);
  const field = (name: "description" | "licence" | "citation") => ({
    label: t(`credits.${name}`),
    description: t(`credits.${name}Hint`),
    value: settings.values[name],
    error: settings.faultOf(name),
  });
  const long = { autosize: true, minRows: 3, maxRows: 14, maw: 720 };
  return (
    <Panel title={t("credits.title")} hint={t("credits.hint")}>
      <SettingsForm settings={settings}>
        <Textarea
          {...field("description")}
          {...long}
          onChange={(event) => settings.change("description", event.target.value)}
        />
        <Autocomplete
          {...field("licence")}
          data={LICENCES}
          onChange={(licence) => settings.change("licence", licence)}
          maw={480}
        />
        <Textarea
          {...field("citation")}
          {...long}
          onChange={(event) => settings.change("citation", event.target.value)}
        />
      </SettingsForm>
    </Panel>
  );
}
