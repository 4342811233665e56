import { ActionIcon } from "@mantine/core";
import { IconPencil } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { projectQuery } from "../api/queries";
import type { Work } from "../api/types";
import { useLocale } from "./passageStrings";

/** An admin's way to the page on which an item's text is corrected. */
export function CorrectLink({ work }: { work: Pick<Work, "id" | "project"> }) {
  const { t } = useLocale();
  const { data } = useQuery({ ...projectQuery(work.project), staleTime: 60_000 });
  if (data?.role !== "admin") return null;
  return (
    <ActionIcon
      component={Link}
      to={`/items/${work.id}/text`}
      variant="subtle"
      color="gray"
      aria-label={t("correct")}
      title={t("correct")}
    >
      <IconPencil size={18} />
    </ActionIcon>
  );
}
