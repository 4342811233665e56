import { NativeSelect } from "@mantine/core";

import type { Role } from "../../api/types";
import { useLocale } from "./strings";

const ROLES = ["annotator", "reviewer", "admin"] as const;

export function RoleSelect(props: { label: string; value: Role; onChange: (role: Role) => void }) {
  const { t } = useLocale();
  return (
    <NativeSelect
      w={150}
      aria-label={props.label}
      value={props.value}
      onChange={(event) => props.onChange(event.target.value as Role)}
      data={ROLES.map((value) => ({ value, label: t(`team.roles.${value}`) }))}
    />
  );
}
