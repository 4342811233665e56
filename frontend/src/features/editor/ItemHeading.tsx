import { ActionIcon, Title } from "@mantine/core";
import { IconArrowLeft } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

import type { Work } from "../../api/types";
import { useLocale } from "./strings";

export function ItemHeading({ work, children }: { work: Work; children?: ReactNode }) {
  const { t } = useLocale();
  return (
    <div className="item-heading">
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
      <Title order={1} size="h5" lineClamp={1} title={work.title} lang="zh">
        {work.title}
      </Title>
      {children}
    </div>
  );
}
