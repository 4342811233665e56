import { Button } from "@mantine/core";

import { usePinText } from "./PinList";
import { useLocale } from "./strings";
import { show } from "./tree/spans";
import type { Tree } from "./useTree";

const NAMED = 6; // pins

/** What the last edit did, beyond what the person asked of it. */
export function EditNotice({ tree }: { tree: Tree }) {
  const { t, isChinese } = useLocale();
  const describe = usePinText();
  const count = tree.displaced.length - NAMED;
  const named = tree.displaced.slice(0, NAMED).map(describe);
  const pins = [...named, ...(count > 0 ? [t("pins.others", { count })] : [])].join(
    isChinese ? "；" : "; ",
  );
  return (
    <div className="outcome" aria-live="polite">
      {tree.merged && <p>{t("tree.merged", { span: show(tree.merged) })}</p>}
      {pins && !tree.merged && <p>{t("pins.displaced", { pins })}</p>}
      {tree.error && (
        <p>
          {t("tree.byHand", { reason: tree.error.message })}
          <Button size="compact-xs" variant="white" ml="xs" onClick={() => tree.setReparsing(true)}>
            {t("common.retry")}
          </Button>
        </p>
      )}
    </div>
  );
}
