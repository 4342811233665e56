import { NumberInput, type NumberInputProps } from "@mantine/core";

import type { Project } from "../api/types";
import type { useSettings } from "../api/useSettings";

type Numeric = { [K in keyof Project]-?: Project[K] extends number ? K : never }[keyof Project];

interface Props extends NumberInputProps {
  settings: ReturnType<typeof useSettings>;
  name: Numeric;
}

/** What is typed is sent as it is, so that an empty or wrong number is refused, and not replaced. */
export function NumberSetting({ settings, name, ...input }: Props) {
  return (
    <NumberInput
      value={settings.values[name]}
      onChange={(value) => settings.change(name, value)}
      error={settings.faultOf(name)}
      allowDecimal={false}
      hideControls
      {...input}
    />
  );
}
