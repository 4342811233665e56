import { useLocale } from "./passageStrings";
import { useDraft } from "./useDraft";

/** The name under which a person's unsaved changes of an item's text wait in the browser. */
export const textDraft = (item: number) => `text.${item}`;

/** While there are any, labels cannot be handed in: they would be for the text without them. */
export function useUnsavedText(item: number) {
  const { t } = useLocale();
  const [draft, setDraft] = useDraft<unknown>(textDraft(item));
  return {
    obstacle: draft ? t("unsaved.obstacle") : undefined,
    discard: () => setDraft(undefined),
  };
}
