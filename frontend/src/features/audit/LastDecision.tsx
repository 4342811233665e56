import { Button } from "@mantine/core";

import { ActionBar } from "../../ui/ActionBar";
import { LabelName } from "../../ui/cases/LabelName";
import { once } from "../../ui/once";
import { Outcome } from "../../ui/Outcome";
import { useLocale } from "./strings";
import type { Decisions } from "./useDecisions";

/** A card goes as it is decided, so the outcome stands at the foot of the window. */
export function LastDecision({ project, decisions }: { project: number; decisions: Decisions }) {
  const { t } = useLocale();
  const { last, error, undo, forget } = decisions;
  if (!error && !last) return null;
  const decided = !error && last !== "undone" && last;
  const undoButton = decided && (
    <Button size="compact-sm" variant="default" disabled={!undo} onClick={once(() => undo?.())}>
      {t("common.undo")}
    </Button>
  );
  return (
    <ActionBar>
      <Outcome isFailure={Boolean(error)} action={undoButton} onClose={forget}>
        {decided ? (
          <>
            {t(
              `audit.done.${decided.to === true ? "kept" : decided.to ? "corrected" : "returned"}`,
              {
                title: decided.finding.hit.title,
              },
            )}{" "}
            <LabelName
              project={project}
              label={typeof decided.to === "string" ? decided.to : decided.finding.hit.label}
            />
          </>
        ) : (
          (error?.message ?? t("audit.done.undone"))
        )}
      </Outcome>
    </ActionBar>
  );
}
