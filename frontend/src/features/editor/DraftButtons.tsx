import { Button } from "@mantine/core";
import { useState } from "react";

import type { StoredDraft } from "./drafts";
import { useLocale } from "./strings";

/** What can be done with any unsent draft, even one whose item is gone. */
export function DraftButtons({ draft, onDiscard }: { draft: StoredDraft; onDiscard: () => void }) {
  const { t } = useLocale();
  const [isAsking, setAsking] = useState(false);
  const { source, title, edition, labels } = draft;
  const file = encodeURIComponent(JSON.stringify({ source, title, edition, labels }));
  return (
    <>
      <Button
        size="xs"
        variant="default"
        component="a"
        href={`data:application/json,${file}`}
        download={`${title}.json`}
      >
        {t("drafts.download")}
      </Button>
      <Button
        size="xs"
        color="red.9"
        variant={isAsking ? "filled" : "default"}
        onBlur={() => setAsking(false)}
        onClick={({ detail }) => (isAsking && detail < 2 ? onDiscard() : setAsking(true))}
      >
        {t(isAsking ? "drafts.sure" : "drafts.discard")}
      </Button>
    </>
  );
}
