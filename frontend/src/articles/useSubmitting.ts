import { useState } from "react";

import { isReview } from "../features/editor/openItem";
import { describe } from "../features/editor/saveStatus";
import type { Editing } from "../features/editor/useEditing";
import type { ItemNavigation } from "../features/editor/useItemNavigation";
import type { ArticleWork, TreeLabels } from "./types";
import type { SummaryTexts } from "./useSummary";

/** The ways to submit. Each first asks about the suggestions that are not confirmed, if any. */
export function useSubmitting(
  work: ArticleWork,
  editing: Editing<ArticleWork>,
  navigation: ItemNavigation,
  { unconfirmed }: SummaryTexts,
) {
  const [asking, setAsking] = useState<"toStay" | "toLeave">();
  // Practice is never released, and a proposal only through a reviewer, who is asked.
  const isReleased = isReview(work) || !(work.is_practice || work.is_protected);
  const asks =
    isReleased && unconfirmed.length > 0 && describe(editing.state, work) !== "submitted";
  return {
    isAsking: asking !== undefined,
    submit: () => (asks ? setAsking("toStay") : void editing.submit()),
    navigation: asks ? { ...navigation, after: () => () => setAsking("toLeave") } : navigation,
    finish(changes?: Partial<TreeLabels>) {
      setAsking(undefined);
      if (asking === "toLeave") navigation.after(() => editing.submit(changes))();
      else editing.submit(changes);
    },
    cancel: () => setAsking(undefined),
  };
}
