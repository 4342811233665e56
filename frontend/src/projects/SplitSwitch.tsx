import { Checkbox } from "@mantine/core";

import { useLocale } from "../i18n";

export function SplitSwitch(props: { isOn: boolean; onChange: (isOn: boolean) => void }) {
  const { t } = useLocale();
  return (
    <Checkbox
      label={t("projects.split")}
      description={t("projects.splitHint")}
      checked={props.isOn}
      onChange={(event) => props.onChange(event.target.checked)}
    />
  );
}
