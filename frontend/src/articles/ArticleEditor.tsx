import "./article.css";
import "./editor.css";

import { Button } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { IconKeyboard } from "@tabler/icons-react";
import { useState } from "react";

import type { ArticleWork } from "../api/types";
import { useLocale } from "../i18n";
import { Decisions } from "../review/Decisions";
import { TreeComparison, useTreeDifferences } from "../review/TreeComparison";
import { useReview } from "../review/useReview";
import { useUser } from "../session/useUser";
import { isReview } from "../work/opening";
import type { Saver } from "../work/saver";
import { awaitsPrediction } from "../work/status";
import { Tool } from "../work/Tool";
import { useEditing } from "../work/useEditing";
import { useKeys } from "../work/useKeys";
import { useOnward } from "../work/useOnward";
import { WorkBar } from "../work/WorkBar";
import { Outcome } from "./Outcome";
import { ParagraphsView } from "./ParagraphsView";
import { Shortcuts } from "./Shortcuts";
import { SummaryView } from "./SummaryView";
import { Tour } from "./Tour";
import { TraceView } from "./trace/TraceView";
import { pieces } from "./tree/spans";
import { TreeView } from "./TreeView";
import { useReading } from "./useReading";
import { useTree } from "./useTree";

const VIEWS = ["compare", "tree", "trace", "summary", "paragraphs"] as const;

export function ArticleEditor({ work, saver }: { work: ArticleWork; saver: Saver }) {
  const { t } = useLocale();
  const [view, setView] = useState<(typeof VIEWS)[number]>(isReview(work) ? "compare" : "tree");
  const [showsKeys, setShowsKeys] = useState(false);
  const [isToured, setToured] = useLocalStorage({
    key: `wenmai.toured.${useUser()?.id}`,
    defaultValue: false,
    getInitialValueInEffect: false,
  });
  const editing = useEditing(work, saver);
  const tree = useTree(work, editing);
  const reading = useReading(work.content, tree.nodes);
  const onward = useOnward(work, saver);
  const review = useReview(work, useTreeDifferences(work, editing));
  const offered = {
    compare: isReview(work),
    tree: true,
    trace: tree.canReparse || awaitsPrediction(work),
    summary: true,
    paragraphs: view === "paragraphs" || (work.can_edit_content && !editing.state.labels),
  };
  const views = VIEWS.filter((name) => offered[name]);
  const count = pieces(tree.nodes, [1, tree.size]).length;
  const obstacle = count > 1 ? t("tree.unfinished", { count }) : review.obstacle;
  const toggleTrace = () => setView(view === "trace" ? "tree" : "trace");
  useKeys({
    "?": () => setShowsKeys(true),
    ...(view !== "paragraphs" && {
      t: tree.canReparse ? toggleTrace : undefined,
      a: obstacle ? undefined : onward.after(() => editing.submit()),
    }),
  });
  return (
    <div className="editor" aria-busy={tree.isBusy}>
      <WorkBar {...{ work, editing, onward, obstacle }} onSubmit={() => editing.submit()}>
        <Tool label={t("keys.title")} icon={IconKeyboard} onClick={() => setShowsKeys(true)} />
        <Button.Group>
          {views.map((name) => (
            <Button
              key={name}
              variant="default"
              className="choice"
              px="sm"
              aria-pressed={name === view}
              disabled={name === "trace" && !work.prediction}
              onClick={() => setView(name)}
            >
              {t(`article.views.${name}`)}
            </Button>
          ))}
        </Button.Group>
      </WorkBar>
      {view === "compare" && (
        <div className="view">
          <TreeComparison {...{ work, review }} />
          <Decisions {...{ work, review, editing, onward }} />
        </div>
      )}
      {!isToured && tree.canReparse && view === "tree" && <Tour onEnd={() => setToured(true)} />}
      {view === "tree" && (
        <TreeView {...{ work, editing, tree, reading, obstacle }} onTrace={toggleTrace} />
      )}
      {view === "trace" && <TraceView {...{ work, editing, tree, reading }} />}
      {view === "summary" && <SummaryView article={work.content} editing={editing} />}
      {view === "paragraphs" && <ParagraphsView work={work} />}
      <Outcome tree={tree} />
      {showsKeys && (
        <Shortcuts
          onClose={() => setShowsKeys(false)}
          onTour={() => {
            setShowsKeys(false);
            setView("tree");
            setToured(false);
          }}
        />
      )}
    </div>
  );
}
