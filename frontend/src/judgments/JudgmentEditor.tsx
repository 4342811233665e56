import "./comparison.css";
import "./judgment.css";

import { Button, Group } from "@mantine/core";
import { useLocalStorage } from "@mantine/hooks";
import { useState } from "react";

import type { Work } from "../api/types";
import { isReview } from "../features/editor/openItem";
import { useEditing } from "../features/editor/useEditing";
import { useItemNavigation } from "../features/editor/useItemNavigation";
import { useSaver } from "../features/editor/useSaver";
import { WorkBar } from "../features/editor/WorkBar";
import { DifferencePanel } from "../features/review/DifferencePanel";
import { useReview } from "../features/review/useReview";
import { useSpot } from "../ui/desk";
import { useUnsavedText } from "../ui/unsavedText";
import { useKeys } from "../ui/useKeys";
import { HeadComparison, useHeadDifferences } from "./HeadComparison";
import { HeadPanel } from "./HeadPanel";
import { JudgmentText } from "./JudgmentText";
import { PassagesButton, PassagesView, usePassagesView } from "./PassagesView";
import { ReadOnlyHeads } from "./ReadOnlyHeads";
import { Shortcuts } from "./Shortcuts";
import { spotOf, unitAt } from "./spots";
import { useLocale } from "./strings";
import type { JudgmentWork } from "./types";
import { useHeads } from "./useHeads";
import { WhyPanel } from "./WhyPanel";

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
  const [isComparing, setComparing] = useState(isReview(work));
  const passages = usePassagesView(work);
  const own = spotOf(work.content, heads.place.sentence, heads.unit);
  useSpot(isComparing ? review.current?.spot : own, ({ place }) => {
    heads.go(unitAt(work.content, editing.labels, place));
    setComparing(false);
  });
  const [isWhole, setWhole] = useState(false);
  const [showsWhy, setShowsWhy] = useLocalStorage({
    key: "wenmai.why",
    defaultValue: true,
    getInitialValueInEffect: false,
  });
  const [showsHelp, setShowsHelp] = useState(false);
  const help = () => setShowsHelp(true);
  const { labels } = heads.patterns.scheme;
  const pattern = labels.findIndex(({ name }) => name === heads.unit?.pattern);
  const keys = {
    ...Object.fromEntries(
      labels.flatMap(({ key, name }) => (key ? [[key.toLowerCase(), heads.setPattern(name)]] : [])),
    ),
    enter: heads.accept,
    a: heads.acceptRest,
    arrowleft: heads.toUnit(-1),
    arrowright: heads.toUnit(1),
    arrowup: heads.toSentence(-1),
    arrowdown: heads.toSentence(1),
    d: heads.toDoubt,
    ...Object.fromEntries(heads.choices.map(({ span }, at) => [at + 1, heads.pick(span)])),
    "[": heads.moveEdge(0, -1),
    "]": heads.moveEdge(0, 1),
    "shift+arrowleft": heads.moveEdge(1, -1),
    "shift+arrowright": heads.moveEdge(1, 1),
    p: heads.setPattern(labels[(pattern + 1) % labels.length].name),
    s: heads.split,
    m: heads.merge(1),
    "shift+m": heads.merge(-1),
    delete: heads.removeHead,
    backspace: heads.removeHead,
    n: heads.toggleNoHead,
    w: () => setShowsWhy(!showsWhy),
  };
  const lacking = heads.lacking < 0 ? undefined : t("heads.lacking", { number: heads.lacking + 1 });
  const obstacle =
    passages.obstacle ??
    unsaved.obstacle ??
    (heads.rows.length ? (lacking ?? review.obstacle) : t("heads.empty"));
  const reviewKeys = { a: obstacle ? undefined : navigation.after(heads.submit) };
  useKeys(passages.isOpen ? {} : isComparing ? reviewKeys : keys, {
    subject: `${heads.place.sentence}.${heads.isDone}`,
  });
  const isEditing = !passages.isOpen && !isComparing;
  const toggle = { variant: "default", className: "choice", flex: "none" };
  return (
    <div className="editor">
      <WorkBar
        {...{ work, editing, navigation, obstacle }}
        isCorrecting={passages.isOpen}
        onSubmit={heads.submit}
      >
        {/* A click leaves the focus where it was, so that Enter goes on accepting. */}
        <Group gap="sm" wrap="nowrap" onMouseDown={(event) => event.preventDefault()}>
          {isReview(work) && !passages.isOpen && (
            <Button.Group>
              {[true, false].map((compares) => (
                <Button
                  key={`${compares}`}
                  {...toggle}
                  aria-pressed={compares === isComparing}
                  onClick={() => setComparing(compares)}
                >
                  {t(compares ? "review.compare" : "review.edit")}
                </Button>
              ))}
            </Button.Group>
          )}
          {!isComparing && <PassagesButton {...passages} />}
          {work.content.text && isEditing && (
            <Button {...toggle} aria-pressed={isWhole} onClick={() => setWhole(!isWhole)}>
              {t("heads.whole")}
            </Button>
          )}
          {work.prediction && isEditing && (
            <Button {...toggle} aria-pressed={showsWhy} onClick={() => setShowsWhy(!showsWhy)}>
              {t("why.toggle")}
            </Button>
          )}
        </Group>
      </WorkBar>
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
        <div className="view judgment">
          <div className="reading">
            <JudgmentText judgment={work.content} heads={heads} isWhole={isWhole} />
            {showsWhy && work.prediction && <WhyPanel heads={heads} />}
          </div>
          <HeadPanel work={work} editing={editing} heads={heads} onHelp={help} />
        </div>
      )}
      {showsHelp && <Shortcuts patterns={heads.patterns} onClose={() => setShowsHelp(false)} />}
    </div>
  );
}
