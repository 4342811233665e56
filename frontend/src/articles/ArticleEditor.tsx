import "./article.css";

import { Button } from "@mantine/core";
import { useState } from "react";

import type { ArticleWork } from "../api/types";
import { useLocale } from "../i18n";
import type { Saver } from "../work/saver";
import { useEditing } from "../work/useEditing";
import { WorkBar } from "../work/WorkBar";
import { ParagraphsView } from "./ParagraphsView";
import { SummaryView } from "./SummaryView";
import { TraceView } from "./trace/TraceView";
import { pieces } from "./tree/spans";
import { TreeView } from "./TreeView";

const VIEWS = ["tree", "trace", "summary", "paragraphs"] as const;

export function ArticleEditor({ work, saver }: { work: ArticleWork; saver: Saver }) {
  const { t } = useLocale();
  const [view, setView] = useState<(typeof VIEWS)[number]>("tree");
  const editing = useEditing(work, saver);
  const views = VIEWS.filter(
    (name) =>
      name !== "paragraphs" || name === view || (work.can_edit_content && !editing.state.labels),
  );
  const count = pieces(editing.labels.nodes, [1, work.content.paragraphs.length]).length;
  const obstacle = count > 1 ? t("tree.unfinished", { count }) : undefined;
  return (
    <div className="editor">
      <WorkBar work={work} editing={editing} onSubmit={() => editing.submit()} obstacle={obstacle}>
        <Button.Group>
          {views.map((name) => (
            <Button
              key={name}
              variant="default"
              className="choice"
              aria-pressed={name === view}
              disabled={name === "trace" && !work.prediction}
              onClick={() => setView(name)}
            >
              {t(`article.views.${name}`)}
            </Button>
          ))}
        </Button.Group>
      </WorkBar>
      {view === "tree" && <TreeView work={work} editing={editing} obstacle={obstacle} />}
      {view === "trace" && work.prediction && (
        <TraceView article={work.content} prediction={work.prediction} />
      )}
      {view === "summary" && <SummaryView article={work.content} editing={editing} />}
      {view === "paragraphs" && <ParagraphsView work={work} />}
    </div>
  );
}
