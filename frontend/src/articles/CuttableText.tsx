import { IconScissors } from "@tabler/icons-react";
import type { MouseEvent } from "react";

import { offsetIn, slice } from "../ui/offsets";
import { useLocale } from "./strings";
import type { Cutting } from "./useCutting";

/** The selected segment. A click in it puts the scissors there, and a click on those cuts. */
export function CuttableText({ text, cutting }: { text: string; cutting: Cutting }) {
  const { t } = useLocale();
  const { caret } = cutting;
  function putCaret({ currentTarget, shiftKey }: MouseEvent) {
    const selection = getSelection();
    if (!shiftKey && selection?.anchorNode && selection.isCollapsed)
      cutting.putAt(offsetIn(currentTarget, selection.anchorNode, selection.anchorOffset));
  }
  function finish(event: MouseEvent) {
    event.stopPropagation();
    cutting.finish();
  }
  return (
    <span className="cuttable" onClick={putCaret}>
      {slice(text, 0, caret)}
      {caret !== undefined && (
        <>
          <span className="caret">
            <button
              aria-label={t("segments.cutBefore", { words: slice(text, caret, caret + 6) })}
              title={t("actions.cutHere")}
              onClick={finish}
            >
              <IconScissors size={13} />
            </button>
          </span>
          {slice(text, caret)}
        </>
      )}
    </span>
  );
}
