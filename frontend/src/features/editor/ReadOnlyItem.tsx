import { Alert, Button, Group } from "@mantine/core";
import { Link, Navigate } from "react-router";

import type { Work } from "../../api/types";
import { useKind } from "../../ui/kind";
import { Comments } from "./Comments";
import { ItemHeading } from "./ItemHeading";
import { ItemTools } from "./ItemTools";
import { pathOf } from "./openItem";
import { useLocale } from "./strings";
import { useNext } from "./useItemNavigation";

/** An item that this person can read, but not annotate. */
export function ReadOnlyItem({ work }: { work: Work }) {
  const { t } = useLocale();
  const { LabelsView } = useKind(work.kind);
  const next = useNext(work.project);
  if (work.lock === "taken" && work.can_review)
    return <Navigate to={pathOf(work.id, true)} replace />;
  return (
    <div className="editor">
      <Group px="md" py={8} gap="sm" wrap="nowrap" bg="white">
        <ItemHeading work={work} />
        <ItemTools work={work} />
        {work.can_review && (
          <Button variant="default" component={Link} to={pathOf(work.id, true)}>
            {t("common.review")}
          </Button>
        )}
        <Button onClick={() => next({ review: false })}>{t("work.next")}</Button>
      </Group>
      <Alert radius={0} py="xs" flex="none">
        {t(`work.locks.${work.lock ?? "taken"}`)}
      </Alert>
      <Comments work={work} />
      <LabelsView work={work} labels={work.labels} />
    </div>
  );
}
