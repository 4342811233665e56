import { Alert, Button, Group, Text, Tooltip } from "@mantine/core";
import { IconArrowRight, IconCheck } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";

import type { Labels, Work } from "../api/types";
import { useLocale } from "../i18n";
import { Problem } from "../shell/Problem";
import { Heading } from "./Heading";
import { Notes } from "./Notes";
import { isReview } from "./opening";
import { describe } from "./status";
import { Tools } from "./Tools";
import type { Editing } from "./useEditing";
import { useKeys } from "./useKeys";
import type { Onward } from "./useOnward";

interface Props {
  work: Work;
  editing: Pick<Editing<Work>, "state" | "undo" | "redo" | "resolve"> & {
    restore(labels: Labels): void;
  };
  onward: Onward;
  onSubmit: () => void;
  /** Why the labels cannot be submitted yet, if they cannot. */
  obstacle?: string;
  children: ReactNode;
}

/** What every kind of item has above it: the way back, whether it is saved, and Submit. */
export function WorkBar({ work, editing, onward, onSubmit, obstacle, children }: Props) {
  const { t } = useLocale();
  const { state } = editing;
  const status = describe(state, work);
  const isTrouble = status === "offline" || status === "conflict" || status === "refused";
  const canSubmit = !obstacle && status !== "submitted" && status !== "conflict";
  const isDone = state.submittedRevision !== null || work.imported;
  const resolve = useMutation({ mutationFn: editing.resolve });
  useKeys({
    "mod+enter": canSubmit ? onSubmit : undefined,
    "mod+z": editing.undo,
    "mod+shift+z": editing.redo,
    "mod+y": editing.redo,
  });
  return (
    <>
      <Group px="md" py={8} gap="xs" wrap="nowrap" bg="white">
        <Heading work={work} />
        <Text role="status" size="sm" c={isTrouble ? "red.9" : "dimmed"} ta="right">
          {t(isReview(work) && status === "submitted" ? "history.approved" : `work.${status}`)}
        </Text>
        <Tools work={work} onRestore={editing.restore} />
        {children}
        <Tooltip label={obstacle ?? "Ctrl + Enter"}>
          <Button
            flex="none"
            data-tour="submit"
            disabled={!canSubmit}
            onClick={onSubmit}
            leftSection={<IconCheck size={16} />}
          >
            {t(isReview(work) ? "review.approve" : "work.submit")}
          </Button>
        </Tooltip>
        <Button
          flex="none"
          px="sm"
          variant={status === "submitted" ? "filled" : "default"}
          rightSection={<IconArrowRight size={16} />}
          onClick={isDone ? onward.next : onward.skip}
        >
          {t(isDone ? "work.next" : "work.skip")}
        </Button>
      </Group>
      <Notes work={work} />
      <Problem error={onward.error} />
      {isTrouble && (
        <Alert color={status === "offline" ? "orange" : "red"} radius={0} py="xs" flex="none">
          <Group gap="sm">
            {status === "offline"
              ? t("work.offlineHint")
              : (resolve.error?.message ?? state.reason)}
            {status === "conflict" &&
              (["mine", "theirs"] as const).map((keep) => (
                <Button key={keep} size="xs" variant="default" onClick={() => resolve.mutate(keep)}>
                  {t(`work.keep.${keep}`)}
                </Button>
              ))}
          </Group>
        </Alert>
      )}
    </>
  );
}
