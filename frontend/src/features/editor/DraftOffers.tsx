import { Button, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useState, useSyncExternalStore } from "react";

import { api, byId, unwrap } from "../../api/client";
import type { Labels } from "../../api/types";
import { Dialog } from "../../ui/Dialog";
import { useKind } from "../../ui/kind";
import { Loaded } from "../../ui/Loaded";
import { DraftButtons } from "./DraftButtons";
import type { StoredDraft } from "./drafts";
import { Notice } from "./SaveNotice";
import { useLocale } from "./strings";
import { useSaver } from "./useSaver";

interface Props {
  /** Absent where the item takes no work. */
  onUse?: (labels: Labels) => void;
}

/** Each unsent draft of the open item, other than the one in the editor. */
export function DraftOffers({ onUse }: Props) {
  const { t, when } = useLocale();
  const saver = useSaver();
  const offers = useSyncExternalStore(saver.subscribe, () => saver.getState().offers);
  const [viewed, setViewed] = useState<StoredDraft>();
  const textOf = ({ editedAt }: StoredDraft) =>
    editedAt
      ? t("drafts.offer", { time: when(new Date(editedAt).toISOString()) })
      : t("drafts.undated");
  return (
    <>
      {offers.map((draft) => (
        <Notice key={draft.key} color="orange" text={textOf(draft)}>
          <Button size="xs" variant="default" onClick={() => setViewed(draft)}>
            {t("drafts.view")}
          </Button>
          <DraftButtons draft={draft} onDiscard={() => saver.discard(draft)} />
        </Notice>
      ))}
      {viewed && <DraftDialog draft={viewed} onUse={onUse} onClose={() => setViewed(undefined)} />}
    </>
  );
}

function DraftDialog({
  draft,
  onUse,
  onClose,
}: Props & { draft: StoredDraft; onClose: () => void }) {
  const { t } = useLocale();
  const saver = useSaver();
  const { work } = saver.getState();
  const { LabelsView } = useKind(work.kind);
  const { edition, labels, scheme_version } = draft;
  const fits = saver.drafts.fits(draft) && scheme_version === work.scheme_version;
  // The server finds the text that it was made on, and its labels for today's, or refuses.
  const carried = useQuery({
    queryKey: ["work", work.id, "carried", draft.key],
    queryFn: () =>
      fits
        ? { labels, content: work.content, touched: false }
        : unwrap(
            api.POST("/api/items/{id}/text/carry/", {
              ...byId(work.id),
              body: { edition, labels, scheme_version },
            }),
          ),
    gcTime: 0,
  });
  function take(next: Labels) {
    onUse?.(next);
    saver.discard(draft);
    onClose();
  }
  return (
    <Dialog title={t("drafts.title")} size={960} keys={{}} onClose={onClose}>
      <Loaded query={carried}>
        {({ content, touched, labels: next }) => (
          <div className="revisions offered">
            <LabelsView work={{ ...work, content }} labels={labels} />
            <Group justify="end" wrap="nowrap">
              <Text size="sm" c="dimmed">
                {edition < work.edition && t("drafts.earlierText")} {onUse && t("drafts.useHint")}{" "}
                {onUse && touched && t("history.touched")}
              </Text>
              {onUse && (
                <Button flex="none" onClick={() => take(next)}>
                  {t("drafts.use")}
                </Button>
              )}
            </Group>
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
