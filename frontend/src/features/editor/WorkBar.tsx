import { Button, Text, Tooltip } from "@mantine/core";
import { IconArrowRight, IconCheck } from "@tabler/icons-react";

import type { Labels, Work } from "../../api/types";
import { type Actions, useActions } from "../../ui/actions";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { once } from "../../ui/once";
import { BarButton } from "./BarButton";
import { Comments } from "./Comments";
import { DraftOffers } from "./DraftOffers";
import { ItemHeading } from "./ItemHeading";
import { ItemTools } from "./ItemTools";
import { isReview } from "./openItem";
import { Notice, SaveNotice } from "./SaveNotice";
import { allowsDrafts } from "./saverStates";
import { describe, isChanged } from "./saveStatus";
import { useLocale } from "./strings";
import { UnsavedTextNotice } from "./UnsavedTextNotice";
import type { Editing } from "./useEditing";
import type { ItemNavigation } from "./useItemNavigation";
import { type View, Views } from "./Views";

interface Props {
  work: Work;
  editing: Pick<Editing<Work>, "state" | "undo" | "redo" | "canUndo" | "canRedo" | "resolve"> & {
    restore(labels: Labels): void;
  };
  navigation: ItemNavigation;
  onSubmit: () => void;
  /** Why the labels cannot be submitted yet, if they cannot. */
  obstacle?: string;
  /** The changes of the text are in view. */
  isCorrecting?: boolean;
  /** The panel has the next action, such as a doubt to check, so Submit does not stand out yet. */
  hasMoreToDo?: boolean;
  /** The key that submits and opens the next item. */
  submitsAndGoesOn?: string;
  views?: View[];
  /** The kind's own entries of the More menu. */
  more?: Actions;
}

/** What every kind of item has above it: the way back, whether it is saved, and Submit. */
export function WorkBar(props: Props) {
  const {
    work,
    editing,
    navigation,
    onSubmit,
    obstacle,
    isCorrecting,
    views = [],
    more = [],
  } = props;
  const { t } = useLocale();
  const { state } = editing;
  const status = describe(state, work);
  const role = isReview(work) ? "review" : work.is_protected ? "proposal" : "answer";
  const isTrouble = status === "offline" || status === "conflict" || status === "refused";
  const canSubmit = !obstacle && status !== "submitted" && status !== "conflict";
  const isDone = state.submittedRevision !== null || state.submittedLabels !== null;
  const isResubmitted =
    status === "submitted" && state.submittedRevision !== work.submitted_revision;
  const hasChanges = isChanged(state);
  const onward = !isDone
    ? { run: navigation.skip, label: t("work.skip") }
    : hasChanges && !obstacle && status !== "conflict" && !state.unsubmitted
      ? {
          run: navigation.after(onSubmit),
          label: t(`handIn.${role}.andNext`),
        }
      : { run: navigation.next, label: t("work.next") };
  const submit = {
    name: t(`handIn.${role}.action`),
    keys: "mod+enter",
    run: canSubmit ? onSubmit : undefined,
  };
  const undo = {
    name: t("common.undo"),
    keys: "mod+z",
    run: editing.canUndo && !isCorrecting ? editing.undo : undefined,
  };
  const redo = {
    name: t("common.redo"),
    keys: "mod+y mod+shift+z",
    run: editing.canRedo && !isCorrecting ? editing.redo : undefined,
  };
  const passOn = !isDone && { name: onward.label, run: onward.run };
  const andNext = props.submitsAndGoesOn !== undefined && {
    name: t(`handIn.${role}.andNext`),
    keys: props.submitsAndGoesOn,
    run: obstacle ? undefined : navigation.after(onSubmit),
  };
  useActions(t("palette.work"), [submit, andNext, passOn, undo], { order: 20 });
  return (
    <>
      <div className="item-bar">
        <ItemHeading work={work}>
          <Text role="status" size="sm" c={isTrouble ? "red.9" : "dimmed"} flex="none">
            {t(status === "submitted" ? `handIn.${role}.done` : `work.${status}`)}
          </Text>
        </ItemHeading>
        <Views views={views} />
        <BarButton disabled={!undo.run} onClick={undo.run}>
          {undo.name}
        </BarButton>
        <ItemTools work={work} onRestore={editing.restore} more={[redo, ...more]} />
        <div className="hand-in">
          <Tooltip label={obstacle ?? "Ctrl + Enter"}>
            <Button
              data-tour="submit"
              variant={props.hasMoreToDo ? "outline" : "filled"}
              disabled={!canSubmit}
              onClick={once(onSubmit)}
              leftSection={<IconCheck size={16} />}
            >
              {submit.name}
            </Button>
          </Tooltip>
          <Button
            px="sm"
            variant={status === "submitted" ? "filled" : isDone ? "default" : "subtle"}
            color={isDone ? undefined : "gray"}
            c={isDone ? undefined : "dark"}
            fw={isDone ? undefined : 400}
            rightSection={isDone && <IconArrowRight size={16} />}
            loading={navigation.isLeaving}
            onClick={once(onward.run)}
          >
            {onward.label}
          </Button>
        </div>
      </div>
      <Comments work={work} />
      {work.is_practice && !isDone && <Notice text={t("work.practice")} />}
      {role === "proposal" && <Notice text={t("work.protected")} />}
      {allowsDrafts(work.lock) && status !== "submitted" && !state.unsubmitted && (
        <Notice color="orange" text={t(`work.draftOnly.${work.lock}`)} />
      )}
      {work.recheck && !isResubmitted && <Notice color="orange" text={work.recheck} />}
      {!isCorrecting && <UnsavedTextNotice item={work.id} />}
      <ErrorAlert error={navigation.error} />
      <SaveNotice onResolve={editing.resolve} />
      {hasChanges && obstacle && (
        <Notice color="orange" text={t("work.unfinished", { obstacle })} />
      )}
      <DraftOffers onUse={editing.restore} />
    </>
  );
}
