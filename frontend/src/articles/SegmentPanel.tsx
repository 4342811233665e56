import { SimpleGrid, Text } from "@mantine/core";

import { ActionButton, ShortcutButton } from "../features/editor/ShortcutButton";
import { slice } from "../ui/offsets";
import { useLocale } from "./strings";
import { MAX_SEGMENTS } from "./tree/segmenting";
import type { Cutting } from "./useCutting";
import type { TreeActions } from "./useTreeActions";

const CONTEXT = 8; // characters on each side of a cut

/** Cutting the selected segment, and merging it with a neighbour. */
export function SegmentPanel(props: { text: string; actions: TreeActions; cutting: Cutting }) {
  const { text, actions, cutting } = props;
  const { t } = useLocale();
  const { caret } = cutting;
  const isCutting = caret !== undefined;
  return (
    <>
      <ShortcutButton
        keys={isCutting ? "Enter" : "S"}
        run={isCutting ? cutting.finish : cutting.start}
        isPrimary={isCutting}
      >
        {t(isCutting ? "actions.cutHere" : "actions.cut")}
      </ShortcutButton>
      {isCutting ? (
        <>
          <Text size="sm" ta="center" className="user-text" lang="zh" aria-live="polite">
            {slice(text, Math.max(caret - CONTEXT, 0), caret)} │{" "}
            {slice(text, caret, caret + CONTEXT)}
          </Text>
          <Text size="sm" c="dimmed">
            {t("segments.aiming")}
          </Text>
        </>
      ) : (
        <SimpleGrid cols={2} spacing={6}>
          <ActionButton action={actions.mergeUp} />
          <ActionButton action={actions.mergeDown} />
        </SimpleGrid>
      )}
      {cutting.isFull && <Text size="sm">{t("segments.full", { limit: MAX_SEGMENTS })}</Text>}
    </>
  );
}
