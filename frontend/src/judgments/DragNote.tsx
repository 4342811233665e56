import { Text } from "@mantine/core";

import { ShortcutButton } from "../features/editor/ShortcutButton";
import { characters, slice } from "../ui/offsets";
import { useLocale } from "./strings";
import { type Dragging, TAKE_KEY } from "./useDragging";

const SHOWN = 16;

const shortened = (words: string) =>
  characters(words).length > SHOWN ? `${slice(words, 0, SHOWN)}…` : words;

/** Offers a selection as the head, or says why a drag changed nothing. */
export function DragNote({ outcome, takeOffer }: Pick<Dragging, "outcome" | "takeOffer">) {
  const { t } = useLocale();
  return (
    <div className="drag-note" aria-live="polite" onMouseDown={(event) => event.preventDefault()}>
      {outcome?.is === "offered" ? (
        <ShortcutButton keys={TAKE_KEY.toUpperCase()} run={takeOffer} isPrimary px="md">
          {t("drag.offered", { words: shortened(outcome.words) })}
        </ShortcutButton>
      ) : (
        outcome && outcome.is !== "taken" && <Text size="sm">{t(`drag.${outcome.is}`)}</Text>
      )}
    </div>
  );
}
