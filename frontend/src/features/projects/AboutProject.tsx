import { Autocomplete, Textarea, TextInput } from "@mantine/core";

import type { Project } from "../../api/types";
import { useSettings } from "../../api/useSettings";
import { Panel } from "../../ui/Panel";
import { SettingsForm } from "../../ui/SettingsForm";
import { useLocale } from "./strings";

const LICENCES = [
  ...["CC-BY-4.0", "CC-BY-SA-4.0", "CC-BY-NC-4.0", "CC-BY-NC-SA-4.0"],
  ...["CC0-1.0", "Apache-2.0", "MIT"],
];

export function AboutProject({ project }: { project: Project }) {
  const { t } = useLocale();
  const settings = useSettings(project);
  const field = (name: "name" | "description" | "licence" | "citation") => ({
    label: t(`about.${name}`),
    description: name !== "name" && t(`about.${name}Hint`),
    value: settings.values[name],
    error: settings.faultOf(name),
    onChange: (event: { target: { value: string } }) => settings.change(name, event.target.value),
  });
  const long = { autosize: true, minRows: 3, maxRows: 14, maw: 720 };
  return (
    <Panel title={t("about.title")} hint={t("about.hint")}>
      <SettingsForm settings={settings}>
        <TextInput {...field("name")} maxLength={100} maw={480} />
        <Textarea {...field("description")} {...long} />
        <Autocomplete
          {...field("licence")}
          data={LICENCES}
          onChange={(licence) => settings.change("licence", licence)}
          maw={480}
        />
        <Textarea {...field("citation")} {...long} />
      </SettingsForm>
    </Panel>
  );
}
