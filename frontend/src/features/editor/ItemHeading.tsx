import { ActionIcon, Title } from "@mantine/core";
import { IconArrowLeft } from "@tabler/icons-react";
import { Link } from "react-router";

import type { Work } from "../../api/types";
import { useLocale } from "./strings";

export function ItemHeading({ work }: { work: Work }) {
  const { t } = useLocale();
  return (
    <>
      <ActionIcon
        component={Link}
        to={`/projects/${work.project}`}
        variant="subtle"
        color="gray"
        c="dark"
        aria-label={t("work.back")}
        title={t("work.back")}
      >
        <IconArrowLeft size={18} />
      </ActionIcon>
      <Title order={1} size="h5" flex={1} miw={60} lineClamp={1} title={work.title} lang="zh">
        {work.title}
      </Title>
    </>
  );
}
