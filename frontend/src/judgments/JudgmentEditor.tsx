import "./comparison.css";
import "./judgment.css";

import type { Work } from "../api/types";
import { isReview } from "../features/editor/openItem";
import { useEditing } from "../features/editor/useEditing";
import { useItemNavigation } from "../features/editor/useItemNavigation";
import { useKept } from "../features/editor/useKept";
import { useSaver } from "../features/editor/useSaver";
import { WorkBar } from "../features/editor/WorkBar";
import { DifferencePanel } from "../features/review/DifferencePanel";
import { useReview } from "../features/review/useReview";
import { useSpot } from "../ui/desk";
import { useUnsavedText } from "../ui/unsavedText";
import { HeadComparison, useHeadDifferences } from "./HeadComparison";
import { HeadsView } from "./HeadsView";
import { PassagesView, usePassagesView } from "./PassagesView";
import { ReadOnlyHeads } from "./ReadOnlyHeads";
import { spotOf, unitAt } from "./spots";
import { useLocale } from "./strings";
import type { JudgmentWork } from "./types";
import { useHeads } from "./useHeads";

type View = "compare" | "text" | "table";

export function JudgmentEditor(props: { work: Work }) {
  const work = props.work as JudgmentWork;
  const saver = useSaver();
  const { t } = useLocale();
  const editing = useEditing(work, saver);
  const navigation = useItemNavigation(work, saver);
  const review = useReview(work, useHeadDifferences(work, editing));
  const unsaved = useUnsavedText(work.id);
  const heads = useHeads(work, editing, {
    leave: navigation.next,
    isHeld: Boolean(unsaved.obstacle ?? review.obstacle),
  });
  const offered: View[] = [
    ...(isReview(work) ? (["compare"] as const) : []),
    "text",
    ...(heads.hasRoles ? (["table"] as const) : []),
  ];
  const [kept, setView] = useKept(work, "view", offered[0]);
  const view = offered.includes(kept) ? kept : "text";
  const [isWhole, setWhole] = useKept(work, "whole", false);
  const passages = usePassagesView(work);
  const spot = spotOf(work.content, heads.place.sentence, heads.unit);
  useSpot(view === "compare" ? review.current?.spot : spot, ({ place }) => {
    heads.go(unitAt(work.content, editing.labels, place));
    if (view === "compare") setView("text");
  });

  const lacking = heads.lacking < 0 ? undefined : t("heads.lacking", { number: heads.lacking + 1 });
  const obstacle =
    passages.obstacle ??
    unsaved.obstacle ??
    (heads.rows.length ? (lacking ?? review.obstacle) : t("heads.empty"));
  const isComparing = view === "compare" && !passages.isOpen;
  const isEditing = view !== "compare" && !passages.isOpen;
  const views = offered.map((name) => ({
    name: t(name === "text" && isReview(work) ? "views.edit" : `views.${name}`),
    keys: heads.hasRoles && name === (view === "table" ? "text" : "table") ? "v" : undefined,
    isShown: name === view && !passages.isOpen,
    run() {
      passages.close();
      setView(name);
    },
  }));
  const whole = Boolean(work.content.text) && {
    name: t(isWhole ? "heads.facts" : "heads.whole"),
    run: isEditing && view === "text" ? () => setWhole(!isWhole) : undefined,
  };
  return (
    <div className="editor">
      <WorkBar
        {...{ work, editing, navigation, obstacle }}
        isCorrecting={passages.isOpen}
        hasMoreToDo={isEditing && !heads.isDone}
        submitsAndGoesOn={isComparing ? "a" : undefined}
        views={passages.isOpen ? [...views, { ...passages.open, isShown: true }] : views}
        more={[whole, !passages.isOpen && passages.open]}
        onSubmit={heads.submit}
      />
      {passages.isOpen ? (
        <PassagesView work={work} />
      ) : isComparing ? (
        <div className="view judgment">
          {work.answers.length ? (
            <HeadComparison {...{ work, review }} />
          ) : (
            <ReadOnlyHeads work={work} labels={work.labels} />
          )}
          <DifferencePanel {...{ work, review, editing }} onSentBack={navigation.next} />
        </div>
      ) : (
        <HeadsView {...{ work, heads, isWhole }} isTable={view === "table"} />
      )}
    </div>
  );
}
