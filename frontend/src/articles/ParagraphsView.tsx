import { Corrector } from "../features/correcting/Corrector";
import { useLocale } from "../features/correcting/strings";
import { reopen } from "../features/editor/openItem";
import type { ArticleWork } from "./types";

/** An admin's mending of an article, before anyone has begun on it. */
export function ParagraphsView({ work }: { work: ArticleWork }) {
  return <Corrector id={work.id} onSaved={() => reopen(work.id)} />;
}

/** Submit stands beside Save, and would hand in a tree that is out of sight. */
export const useParagraphsObstacle = () => useLocale().t("views.obstacle");
