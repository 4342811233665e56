import "./article.css";
import "./editor.css";
import "./comparison.css";
import "./long.css";

import { useLocalStorage } from "@mantine/hooks";
import { useEffect, useState } from "react";
import { useLocation } from "react-router";

import type { Work } from "../api/types";
import { useUser } from "../api/useUser";
import { isReview } from "../features/editor/openItem";
import { awaitsPrediction } from "../features/editor/saveStatus";
import { useEditing, useOnUndo } from "../features/editor/useEditing";
import { useItemNavigation } from "../features/editor/useItemNavigation";
import { useKept } from "../features/editor/useKept";
import { useSaver } from "../features/editor/useSaver";
import { WorkBar } from "../features/editor/WorkBar";
import { DifferencePanel } from "../features/review/DifferencePanel";
import { useReview } from "../features/review/useReview";
import { useActions } from "../ui/actions";
import { type Spot, useDesk, useSpot } from "../ui/desk";
import { useUnsavedText } from "../ui/unsavedText";
import { EditNotice } from "./EditNotice";
import { FocusBar } from "./FocusBar";
import { useLocale } from "./strings";
import { SummaryDialog } from "./SummaryDialog";
import { Tour } from "./Tour";
import { TraceView } from "./trace/TraceView";
import { changedSpan, changedText } from "./tree/changes";
import { covering, placeOf } from "./tree/places";
import { holds, pieces, show } from "./tree/spans";
import { savePicture } from "./tree/svgExport";
import { TreeComparison } from "./TreeComparison";
import { TreeView } from "./TreeView";
import type { ArticleWork } from "./types";
import { UnitContext } from "./unit";
import { useCommands } from "./useCommands";
import { useFunctions } from "./useFunctions";
import { ProjectContext, useRelations } from "./useRelations";
import { useSelection } from "./useSelection";
import { useSubmitting } from "./useSubmitting";
import { useSummary } from "./useSummary";
import { useTree } from "./useTree";
import { useComparison, useTreeDifferences } from "./useTreeDifferences";

const VIEWS = ["compare", "tree", "diagram", "trace"] as const;
type View = (typeof VIEWS)[number];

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
  const { nameOf } = useRelations();
  const [wanted, setView] = useKept<View>(work, "shown", isReview(work) ? "compare" : "tree");
  const [isToured, setToured] = useLocalStorage({
    key: `wenmai.toured.${useUser()?.id}`,
    defaultValue: false,
    getInitialValueInEffect: false,
  });
  const editing = useEditing(work, saver);
  const tree = useTree(work, editing);
  const view = wanted === "trace" && !tree.canReparse ? "tree" : wanted;
  const selection = useSelection(work, tree.leaves, tree.nodes, tree.segments !== undefined);
  const commands = useCommands(tree, selection);
  const summary = useSummary(work, editing);
  const functions = useFunctions(editing);
  const submitting = useSubmitting(work, editing, useItemNavigation(work, saver), summary);
  const { navigation, submit } = submitting;
  const comparison = useComparison(work);
  const review = useReview(
    work,
    useTreeDifferences(work, editing, { tree, summary, functions }, comparison),
  );
  useOnUndo(editing, (before, after) => {
    const [changed, number] = [changedSpan(before, after), changedText(before, after)];
    const row = number === 0 ? tree.size : number; // the lead and abstract follow the last paragraph
    const span = changed ?? (row ? [row, row] : undefined);
    const { finest } = comparison;
    const there = span && finest ? covering(finest, placeOf(tree.leaves, span)) : span;
    const at = review.differences.findLastIndex(
      (one) => there && one.span && holds(one.span, there),
    );
    if (span) selection.select(span);
    if (at >= 0) review.go(at);
    if (!changed && number !== undefined && view !== "compare") setView("tree");
  });
  const { selected, node } = selection;
  const selectedSpot: Spot | undefined = selected && {
    about: node ? "node" : "passage",
    place: placeOf(tree.leaves, selected),
    name: t(selected[0] < selected[1] ? "article.paragraphs" : "article.paragraph", {
      span: show(selected),
    }),
    shape: node?.children.join(" "),
  };
  const [step, setStep] = useState<number>(); // at which a pane wants the trace to open
  // An address that names a place leads there once. After a reload, the person's own place holds.
  const { key, search } = useLocation();
  const [lastVisit, setVisit] = useKept(work, "visit", "");
  const { target: named } = useDesk();
  const [spent] = useState(lastVisit === key + search ? named : undefined);
  useEffect(() => setVisit(key + search), [key, search, setVisit]);
  useSpot(view === "compare" ? (review.current?.spot ?? selectedSpot) : selectedSpot, (target) => {
    if (target === spent) return;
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
  };
  const count = pieces(tree.nodes, [1, tree.size]).length;
  const inTree = count > 1 ? t("tree.unfinished", { count }) : review.obstacle;
  const obstacle = useUnsavedText(work.id).obstacle ?? inTree;
  const hasTour = tree.canReparse && !isReview(work); // it describes the model's draft
  const isDrawn = view === "tree" || view === "diagram";
  const showsRows = view !== "compare";
  /** Another view opens at the difference that a reviewer was looking at. */
  function showView(next: View) {
    const place = view === "compare" && review.current?.spot?.place;
    if (place) selection.select(covering(tree.leaves, place));
    setView(next);
  }
  const toggleTrace = () => showView(view === "trace" ? "tree" : "trace");
  const views = VIEWS.filter((name) => offered[name]).map((name) => ({
    name: t(`article.views.${name}`),
    isShown: name === view,
    keys: name === (view === "trace" ? "tree" : "trace") ? "t" : undefined,
    run: name === "trace" && !tree.canReparse ? undefined : () => showView(name),
  }));
  const { leaves, nodes } = tree;
  const picture = { article: work.content, leaves, nodes, within: selection.focus, nameOf };
  const more = [
    tree.canReparse && {
      name: t(tree.isReparsing ? "actions.reparseOff" : "actions.reparseOn"),
      keys: "m",
      run: () => tree.setReparsing(!tree.isReparsing),
    },
    tree.isPredicted && { name: t("common.usePrediction"), run: tree.restore },
    !tree.isReparsing && nodes.length > 0 && { name: t("actions.clear"), run: tree.clear },
    { name: t("actions.saveSvg"), run: () => savePicture(work.title, picture) },
    hasTour && {
      name: t("tour.again"),
      run() {
        setView("tree");
        setToured(false);
      },
    },
  ];
  useActions(
    t("actions.groups.show"),
    [
      showsRows && {
        name: t(selection.isCompact ? "actions.lengthen" : "actions.shorten"),
        keys: "x",
        run: selection.toggleCompact,
      },
      showsRows &&
        selection.isLong && {
          name: t(selection.narrow ? "actions.narrow" : "focus.leave"),
          keys: "w",
          run: selection.narrow ?? (selection.focus && (() => selection.setFocus(undefined))),
        },
    ],
    { order: 2 },
  );
  return (
    <div className="editor" aria-busy={tree.isBusy}>
      <WorkBar
        {...{ work, editing, navigation, obstacle, views, more }}
        onSubmit={submit}
        submitsAndGoesOn="a"
        hasMoreToDo={isDrawn && commands.doubts.length > 0}
      />
      <EditNotice
        {...{ tree, selected }}
        onShow={(span) => {
          selection.select(span);
          if (!isDrawn) setView("tree");
        }}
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
          {...{ work, tree, selection, commands, summary, functions, obstacle }}
          isDiagram={view === "diagram"}
          onTrace={toggleTrace}
        />
      )}
      {view === "trace" && <TraceView key={step} opensAt={step} {...{ work, tree, selection }} />}
      {submitting.isAsking && (
        <SummaryDialog
          article={work.content}
          summary={summary}
          isReview={isReview(work)}
          onSubmit={submitting.finish}
          onClose={submitting.cancel}
        />
      )}
    </div>
  );
}
