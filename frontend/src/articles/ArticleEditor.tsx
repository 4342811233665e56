import "./article.css";
import "./editor.css";
import "./comparison.css";
import "./long.css";

import { useLocalStorage } from "@mantine/hooks";
import { useState } from "react";

import type { Work } from "../api/types";
import { useUser } from "../api/useUser";
import { isReview } from "../features/editor/openItem";
import { awaitsPrediction } from "../features/editor/saveStatus";
import { useEditing, useOnUndo } from "../features/editor/useEditing";
import { useItemNavigation } from "../features/editor/useItemNavigation";
import { useSaver } from "../features/editor/useSaver";
import { WorkBar } from "../features/editor/WorkBar";
import { DifferencePanel } from "../features/review/DifferencePanel";
import { useReview } from "../features/review/useReview";
import { type Spot, useSpot } from "../ui/desk";
import { useUnsavedText } from "../ui/unsavedText";
import { useKeys } from "../ui/useKeys";
import { EditNotice } from "./EditNotice";
import { FocusBar } from "./FocusBar";
import { ParagraphsView, useParagraphsObstacle } from "./ParagraphsView";
import { Shortcuts } from "./Shortcuts";
import { useLocale } from "./strings";
import { SummaryDialog } from "./SummaryDialog";
import { SummaryView } from "./SummaryView";
import { Tour } from "./Tour";
import { TraceView } from "./trace/TraceView";
import { changedSpan, changedText } from "./tree/changes";
import { covering, placeOf } from "./tree/places";
import { holds, pieces, show } from "./tree/spans";
import { TreeComparison } from "./TreeComparison";
import { TreeView } from "./TreeView";
import type { ArticleWork } from "./types";
import { UnitContext } from "./unit";
import { ProjectContext } from "./useRelations";
import { useSelection } from "./useSelection";
import { useSubmitting } from "./useSubmitting";
import { useSummary } from "./useSummary";
import { useTree } from "./useTree";
import { useComparison, useTreeDifferences } from "./useTreeDifferences";

const VIEWS = ["compare", "tree", "diagram", "trace", "summary", "paragraphs"] as const;

export function ArticleEditor({ work }: { work: Work }) {
  return (
    <ProjectContext value={work.project}>
      <UnitContext value={work.unit ?? "paragraph"}>
        <Editor work={work as ArticleWork} />
      </UnitContext>
    </ProjectContext>
  );
}

function Editor({ work }: { work: ArticleWork }) {
  const saver = useSaver();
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
  const selection = useSelection(tree.leaves, tree.nodes, tree.segments !== undefined);
  const summary = useSummary(work, editing);
  const submitting = useSubmitting(work, editing, useItemNavigation(work, saver), summary);
  const { navigation, submit } = submitting;
  const comparison = useComparison(work);
  const review = useReview(work, useTreeDifferences(work, editing, tree, comparison));
  useOnUndo(editing, (before, after) => {
    const [changed, number] = [changedSpan(before, after), changedText(before, after)];
    const span = changed ?? (number ? [number, number] : undefined);
    const { finest } = comparison;
    const there = span && finest ? covering(finest, placeOf(tree.leaves, span)) : span;
    const at = review.differences.findLastIndex(
      (one) => there && one.span && holds(one.span, there),
    );
    if (span) selection.select(span);
    if (at >= 0) review.go(at);
    if (!changed && number !== undefined && view !== "compare") setView("summary");
  });
  const { selected, node } = selection;
  const own: Spot | undefined = selected && {
    about: node ? "node" : "passage",
    place: placeOf(tree.leaves, selected),
    name: t(selected[0] < selected[1] ? "article.paragraphs" : "article.paragraph", {
      span: show(selected),
    }),
    shape: node?.children.join(" "),
  };
  const [step, setStep] = useState<number>(); // at which a pane wants the trace to open
  useSpot(view === "compare" ? (review.current?.spot ?? own) : own, (target) => {
    selection.select(covering(tree.leaves, target.place));
    setStep(target.step);
    setView(target.step !== undefined ? "trace" : view === "diagram" ? view : "tree");
  });
  if (step !== undefined && view !== "trace") setStep(undefined);
  const offered = {
    compare: isReview(work),
    tree: true,
    diagram: true,
    trace: tree.canReparse || awaitsPrediction(work),
    summary: !tree.segments,
    paragraphs: view === "paragraphs" || (work.can_edit_content && !editing.state.labels),
  };
  const views = VIEWS.filter((name) => offered[name]);
  const count = pieces(tree.nodes, [1, tree.size]).length;
  const whileMending = useParagraphsObstacle();
  const inTree = count > 1 ? t("tree.unfinished", { count }) : review.obstacle;
  const unsaved = useUnsavedText(work.id);
  const obstacle = view === "paragraphs" ? whileMending : (unsaved.obstacle ?? inTree);
  const hasTour = tree.canReparse && !isReview(work); // it speaks of the model's draft
  const isDrawn = view === "tree" || view === "diagram";
  const showsRows = isDrawn || view === "trace";
  const toggleTrace = () => setView(view === "trace" ? "tree" : "trace");
  function startTour() {
    setShowsKeys(false);
    setView("tree");
    setToured(false);
  }
  useKeys({
    ...(view !== "paragraphs" && {
      w:
        selection.isLong && showsRows
          ? (selection.narrow ?? (() => selection.setFocus(undefined)))
          : undefined,
      t: tree.canReparse ? toggleTrace : undefined,
      a: obstacle ? undefined : navigation.after(submit),
    }),
  });
  return (
    <div className="editor" aria-busy={tree.isBusy}>
      <WorkBar
        {...{ work, editing, navigation, obstacle }}
        onSubmit={submit}
        isCorrecting={view === "paragraphs"}
        views={views.map((name) => ({
          name: t(`article.views.${name}`),
          isShown: name === view,
          run: name === "trace" && !tree.canReparse ? undefined : () => setView(name),
        }))}
        more={[{ name: t("keys.title"), run: () => setShowsKeys(true) }]}
      />
      {view === "compare" && (
        <div className="view">
          <TreeComparison {...{ work, tree, comparison, review }} hasOverview={selection.isLong} />
          <DifferencePanel {...{ work, review, editing }} onSentBack={navigation.next} />
        </div>
      )}
      {!isToured && hasTour && view === "tree" && <Tour onEnd={() => setToured(true)} />}
      {showsRows && <FocusBar {...{ tree, selection }} />}
      {isDrawn && (
        <TreeView
          {...{ work, editing, tree, selection, obstacle }}
          isDiagram={view === "diagram"}
          onTrace={toggleTrace}
        />
      )}
      {view === "trace" && (
        <TraceView key={step} opensAt={step} {...{ work, editing, tree, selection }} />
      )}
      {view === "summary" && (
        <SummaryView
          article={work.content}
          nodes={tree.nodes}
          summary={summary}
          cursor={selection.cursor}
        />
      )}
      {view === "paragraphs" && <ParagraphsView work={work} />}
      <EditNotice
        {...{ tree, selected }}
        onShow={(span) => {
          selection.select(span);
          if (!isDrawn) setView("tree");
        }}
      />
      {submitting.isAsking && (
        <SummaryDialog
          article={work.content}
          summary={summary}
          isReview={isReview(work)}
          onSubmit={submitting.finish}
          onClose={submitting.cancel}
        />
      )}
      {showsKeys && (
        <Shortcuts
          isLong={selection.isLong}
          onClose={() => setShowsKeys(false)}
          onTour={hasTour ? startTour : undefined}
        />
      )}
    </div>
  );
}
