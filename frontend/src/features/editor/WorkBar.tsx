import { Alert, Button, Group, Text, Tooltip } from "@mantine/core";
import { IconArrowRight, IconCheck } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";

import type { Labels, Work } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useKeys } from "../../ui/useKeys";
import { Comments } from "./Comments";
import { ItemHeading } from "./ItemHeading";
import { ItemTools } from "./ItemTools";
import { isReview } from "./openItem";
import { describe } from "./saveStatus";
import { useLocale } from "./strings";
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
  children: ReactNode;
}

/** What every kind of item has above it: the way back, whether it is saved, and Submit. */
export function WorkBar({ work, editing, navigation, onSubmit, obstacle, children }: Props) {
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
        <ItemHeading work={work} />
        <Text role="status" size="sm" c={isTrouble ? "red.9" : "dimmed"} ta="right">
          {t(isReview(work) && status === "submitted" ? "history.approved" : `work.${status}`)}
        </Text>
        <ItemTools work={work} onRestore={editing.restore} />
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
          onClick={isDone ? navigation.next : navigation.skip}
        >
          {t(isDone ? "work.next" : "work.skip")}
        </Button>
      </Group>
      <Comments work={work} />
      <ErrorAlert error={navigation.error} />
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
