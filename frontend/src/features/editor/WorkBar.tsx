import { Button, Group, Text, Tooltip } from "@mantine/core";
import { IconArrowRight, IconCheck } from "@tabler/icons-react";
import type { ReactNode } from "react";

import type { Labels, Work } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { once } from "../../ui/once";
import { useKeys } from "../../ui/useKeys";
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

interface Props {
  work: Work;
  editing: Pick<Editing<Work>, "state" | "undo" | "redo" | "resolve"> & {
    restore(labels: Labels): void;
  };
  navigation: ItemNavigation;
  onSubmit: () => void;
  /** Why the labels cannot be submitted yet, if they cannot. */
  obstacle?: string;
  /** The changes of the text are in view. */
  isCorrecting?: boolean;
  children: ReactNode;
}

/** What every kind of item has above it: the way back, whether it is saved, and Submit. */
export function WorkBar(props: Props) {
  const { work, editing, navigation, onSubmit, obstacle, isCorrecting, children } = props;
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
  useKeys({
    "mod+enter": canSubmit ? onSubmit : undefined,
    "mod+z": editing.undo,
    "mod+shift+z": editing.redo,
    "mod+y": editing.redo,
  });
  return (
    <>
      <Group px="md" py={8} gap={8} wrap="nowrap" bg="white">
        <ItemHeading work={work} />
        <Text role="status" size="sm" c={isTrouble ? "red.9" : "dimmed"} ta="right">
          {t(status === "submitted" ? `handIn.${role}.done` : `work.${status}`)}
        </Text>
        <ItemTools work={work} onRestore={editing.restore} />
        {children}
        <Tooltip label={obstacle ?? "Ctrl + Enter"}>
          <Button
            flex="none"
            data-tour="submit"
            disabled={!canSubmit}
            onClick={once(onSubmit)}
            leftSection={<IconCheck size={16} />}
          >
            {t(`handIn.${role}.action`)}
          </Button>
        </Tooltip>
        <Button
          flex="none"
          px="sm"
          variant={status === "submitted" ? "filled" : "default"}
          rightSection={<IconArrowRight size={16} />}
          loading={navigation.isLeaving}
          onClick={once(onward.run)}
        >
          {onward.label}
        </Button>
      </Group>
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
