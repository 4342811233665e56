import { Alert, Button, Group } from "@mantine/core";
import { Link, Navigate } from "react-router";

import type { Work } from "../api/types";
import { useLocale } from "../i18n";
import { Heading } from "./Heading";
import { LabelsView } from "./LabelsView";
import { Notes } from "./Notes";
import { pathOf } from "./opening";
import { Tools } from "./Tools";
import { useNext } from "./useOnward";

/** An item that this person can read, but not annotate. */
export function Locked({ work }: { work: Work }) {
  const { t } = useLocale();
  const next = useNext(work.project);
  if (work.lock === "taken" && work.can_review)
    return <Navigate to={pathOf(work.id, true)} replace />;
  return (
    <div className="editor">
      <Group px="md" py={8} gap="sm" wrap="nowrap" bg="white">
        <Heading work={work} />
        <Tools work={work} />
        {work.can_review && (
          <Button variant="default" component={Link} to={pathOf(work.id, true)}>
            {t("review.open")}
          </Button>
        )}
        <Button onClick={() => next({ review: false })}>{t("work.next")}</Button>
      </Group>
      <Alert radius={0} py="xs" flex="none">
        {t(`work.locks.${work.lock ?? "taken"}`)}
      </Alert>
      <Notes work={work} />
      <LabelsView work={work} labels={work.labels} />
    </div>
  );
}
