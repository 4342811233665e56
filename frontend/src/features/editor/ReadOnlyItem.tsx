import { Button } from "@mantine/core";
import { Link, Navigate } from "react-router";

import type { Work } from "../../api/types";
import { useDesk } from "../../ui/desk";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useKind } from "../../ui/kind";
import { Comments } from "./Comments";
import { DraftOffers } from "./DraftOffers";
import { ItemHeading } from "./ItemHeading";
import { ItemTools } from "./ItemTools";
import { isReview, pathOf } from "./openItem";
import { Notice, SaveNotice } from "./SaveNotice";
import { useLocale } from "./strings";
import { useNext } from "./useItemNavigation";
import { useSaver } from "./useSaver";

/** An item that this person can read, but not annotate. */
export function ReadOnlyItem({ work, reason }: { work: Work; reason?: string }) {
  const { t } = useLocale();
  const { LabelsView } = useKind(work.kind);
  const { next, error, isPending } = useNext(work.project);
  const { target } = useDesk();
  const hasOffers = useSaver().getState().offers.length > 0;
  if (work.lock === "taken" && work.can_review && !hasOffers)
    return <Navigate to={pathOf(work.id, true) + location.search} replace />;
  return (
    <div className="editor">
      <div className="item-bar">
        <ItemHeading work={work} />
        <ItemTools work={work} />
        {work.can_review && !isReview(work) && (
          <Button variant="default" component={Link} to={pathOf(work.id, true)}>
            {t("common.review")}
          </Button>
        )}
        <Button loading={isPending} onClick={() => next({ review: isReview(work) })}>
          {t("work.next")}
        </Button>
      </div>
      <Notice text={work.lock ? t(`work.locks.${work.lock}`) : (reason ?? t("work.closed"))} />
      <ErrorAlert error={error} />
      <SaveNotice />
      <DraftOffers />
      <Comments work={work} />
      <LabelsView work={work} labels={work.labels} at={target?.place} />
    </div>
  );
}
