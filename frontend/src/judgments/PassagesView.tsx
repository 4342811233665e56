import { useState } from "react";

import { Corrector } from "../features/correcting/Corrector";
import { useLocale } from "../features/correcting/strings";
import { reopen } from "../features/editor/openItem";
import { useSaver } from "../features/editor/useSaver";
import type { JudgmentWork } from "./types";

/** A judgment without sentences has nothing else to show. */
export function usePassagesView(work: JudgmentWork) {
  const [isAsked, setAsked] = useState(false);
  const { t } = useLocale();
  return {
    isOpen: isAsked || !work.content.sentences.length,
    open: { name: t("views.open"), run: () => setAsked(true) },
    close: () => setAsked(false),
    /** Submit stands beside Save, and would hand in labels that are out of sight. */
    obstacle: isAsked ? t("views.obstacle") : undefined,
  };
}

/** Which passages of a judgment are annotated, and where their sentences end. */
export function PassagesView({ work }: { work: JudgmentWork }) {
  const saver = useSaver();
  return (
    <Corrector
      id={work.id}
      startsWhole
      beforeSave={() => saver.flush()}
      onSaved={() => reopen(work.id)}
    />
  );
}
