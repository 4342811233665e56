import { Button } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";

import type { Project } from "../../api/types";
import { useLocale } from "./strings";
import type { Grouping } from "./types";

interface Props {
  project: Project;
  grouping: Grouping;
  name: "agreement" | "people" | "work" | "groups";
}

export const searchOf = ({ by, value }: Grouping) =>
  new URLSearchParams(by ? { by, ...(value !== undefined && { value }) } : {});

export function Csv({ project, grouping, name }: Props) {
  const { t } = useLocale();
  return (
    <Button
      flex="none"
      size="xs"
      variant="default"
      component="a"
      href={`/api/projects/${project.id}/tables/${name}/?${searchOf(grouping).toString()}`}
      download
      leftSection={<IconDownload size={14} />}
    >
      {name === "work" ? t("dashboard.everyAnswer") : "CSV"}
    </Button>
  );
}
