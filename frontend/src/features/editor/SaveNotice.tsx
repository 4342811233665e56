import { Alert, Button, Group } from "@mantine/core";
import { type ReactNode, useSyncExternalStore } from "react";

import { isReview, reopen } from "./openItem";
import { useLocale } from "./strings";
import { useSaver } from "./useSaver";

/** A band under an item's bar, with the buttons that answer it. */
export function Notice(props: { color?: string; text: string; children?: ReactNode }) {
  return (
    <Alert color={props.color} radius={0} py="xs" flex="none">
      <Group gap="sm">
        {props.text}
        {props.children}
      </Group>
    </Alert>
  );
}

/** Why the work is not saved or not submitted, and what can be done about it. */
export function SaveNotice({ onResolve }: { onResolve?: (keep: "mine" | "theirs") => void }) {
  const { t, isChinese } = useLocale();
  const saver = useSaver();
  const state = useSyncExternalStore(saver.subscribe, saver.getState);
  const { status, reason, unsubmitted, isKept, work } = state;
  const say = (...sentences: (string | undefined)[]) => sentences.join(isChinese ? "" : " ");
  const kept = t(!isKept ? "work.notKept" : status === "offline" ? "work.willSend" : "work.kept");
  const small = { size: "xs", variant: "default" };
  return (
    <>
      {unsubmitted && unsubmitted !== reason && (
        <Notice color="red" text={t("work.unsubmitted", { reason: unsubmitted })}>
          {isReview(work) && (
            <Button {...small} onClick={() => void reopen(work.id)}>
              {t("work.reopen")}
            </Button>
          )}
        </Notice>
      )}
      {status === "offline" && (
        <Notice color="orange" text={say(reason ?? t("work.unreachable"), kept)} />
      )}
      {status === "refused" && (
        <Notice color="red" text={say(reason, kept)}>
          <Button {...small} onClick={() => saver.retry()}>
            {t("common.retry")}
          </Button>
        </Notice>
      )}
      {status === "conflict" && (
        <Notice color="red" text={say(t("work.stale"), kept)}>
          {onResolve &&
            (["mine", "theirs"] as const).map((keep) => (
              <Button key={keep} {...small} onClick={() => onResolve(keep)}>
                {t(`work.keep.${keep}`)}
              </Button>
            ))}
        </Notice>
      )}
      {state.replaced && onResolve && (
        <Notice text={say(t("work.replaced"), t("work.replacedHint"))} />
      )}
    </>
  );
}
