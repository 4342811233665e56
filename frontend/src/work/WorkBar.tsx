import { ActionIcon, Alert, Button, Group, Text, Title, Tooltip } from "@mantine/core";
import { IconArrowLeft, IconArrowRight, IconCheck } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "react-router";

import type { Work } from "../api/types";
import { useLocale } from "../i18n";
import { Details } from "./Details";
import { describe } from "./status";
import type { Editing } from "./useEditing";
import { useKeys } from "./useKeys";

interface Props {
  work: Work;
  editing: Pick<Editing<Work>, "state" | "undo" | "redo" | "resolve">;
  onSubmit: () => void;
  /** Why the labels cannot be submitted yet, if they cannot. */
  obstacle?: string;
  children: ReactNode;
}

/** What every kind of item has above it: the way back, whether it is saved, and Submit. */
export function WorkBar({ work, editing, onSubmit, obstacle, children }: Props) {
  const { t } = useLocale();
  const { state } = editing;
  const status = describe(state, work);
  const isTrouble = status === "offline" || status === "conflict" || status === "refused";
  const canSubmit = !obstacle && status !== "submitted" && status !== "conflict";
  const resolve = useMutation({ mutationFn: editing.resolve });
  useKeys({
    "mod+enter": canSubmit ? onSubmit : undefined,
    "mod+z": editing.undo,
    "mod+shift+z": editing.redo,
    "mod+y": editing.redo,
  });
  return (
    <>
      <Group px="md" py={8} gap="sm" wrap="nowrap" bg="white">
        <ActionIcon
          component={Link}
          to={`/projects/${work.project}`}
          variant="subtle"
          color="gray"
          c="dark"
          aria-label={t("work.back")}
          title={t("work.back")}
        >
          <IconArrowLeft size={18} />
        </ActionIcon>
        <Title order={1} size="h5" flex={1} miw={60} lineClamp={1} title={work.title} lang="zh">
          {work.title}
        </Title>
        <Text role="status" size="sm" c={isTrouble ? "red.9" : "dimmed"} ta="right">
          {t(`work.${status}`)}
        </Text>
        <Details work={work} />
        {children}
        <Tooltip label={obstacle ?? "Ctrl + Enter"}>
          <Button
            flex="none"
            data-tour="submit"
            disabled={!canSubmit}
            onClick={onSubmit}
            leftSection={<IconCheck size={16} />}
          >
            {t("work.submit")}
          </Button>
        </Tooltip>
        {work.next_item !== null && (
          <Button
            flex="none"
            component={Link}
            to={`/items/${work.next_item}`}
            variant={status === "submitted" ? "filled" : "default"}
            rightSection={<IconArrowRight size={16} />}
          >
            {t("work.next")}
          </Button>
        )}
      </Group>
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
