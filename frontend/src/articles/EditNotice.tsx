import { Button } from "@mantine/core";

import { useKeys } from "../ui/useKeys";
import { usePinText } from "./PinList";
import { useLocale } from "./strings";
import { same, show } from "./tree/spans";
import type { Span } from "./types";
import type { Tree } from "./useTree";

const NAMED = 6; // pins

interface Props {
  tree: Tree;
  selected?: Span;
  onShow: (span: Span) => void;
}

/** What the last edit did, beyond what the person asked of it. */
export function EditNotice({ tree, selected, onShow }: Props) {
  const { t, isChinese } = useLocale();
  const describe = usePinText();
  const count = tree.displaced.length - NAMED;
  const named = tree.displaced.slice(0, NAMED).map(describe);
  const pins = [...named, ...(count > 0 ? [t("pins.others", { count })] : [])].join(
    isChinese ? "；" : "; ",
  );
  const { elsewhere } = tree;
  const at = elsewhere.findIndex((span) => selected && same(span, selected));
  const showNext = elsewhere.length
    ? () => onShow(elsewhere[(at + 1) % elsewhere.length])
    : undefined;
  useKeys({ "shift+d": showNext });
  return (
    <div className="outcome" aria-live="polite">
      {tree.merged && <p>{t("tree.merged", { span: show(tree.merged) })}</p>}
      {pins && !tree.merged && <p>{t("pins.displaced", { pins })}</p>}
      {showNext && (
        <p>
          {t("tree.elsewhere", { count: elsewhere.length })}
          <Button
            size="compact-xs"
            variant="white"
            ml="xs"
            onClick={showNext}
            rightSection={
              <kbd className="key" aria-hidden>
                ⇧D
              </kbd>
            }
          >
            {at < 0 || elsewhere.length < 2
              ? t("tree.show")
              : t("tree.showNext", { number: at + 1, total: elsewhere.length })}
          </Button>
        </p>
      )}
      {tree.error && (
        <p>
          {t("tree.byHand", { reason: tree.error.message })}
          <Button size="compact-xs" variant="white" ml="xs" onClick={tree.retry}>
            {t("common.retry")}
          </Button>
        </p>
      )}
    </div>
  );
}
