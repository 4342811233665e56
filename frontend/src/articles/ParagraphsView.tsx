import { Corrector } from "../features/correcting/Corrector";
import { reopen } from "../features/editor/openItem";
import type { ArticleWork } from "./types";

/** An admin's mending of an article, before anyone has begun on it. */
export function ParagraphsView({ work }: { work: ArticleWork }) {
  return <Corrector id={work.id} onSaved={() => reopen(work.id)} />;
}
