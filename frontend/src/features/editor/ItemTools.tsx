import { Group } from "@mantine/core";
import { IconBook2, IconFlag, IconHistory } from "@tabler/icons-react";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import type { Labels, Work } from "../../api/types";
import { CommentDialog } from "../../ui/CommentDialog";
import { CorrectLink } from "../../ui/CorrectLink";
import { useDesk } from "../../ui/desk";
import { useShowsGuideline } from "../../ui/useShowsGuideline";
import { MetadataPopover } from "./MetadataPopover";
import { refreshWork } from "./openItem";
import { PaneButtons } from "./PaneButtons";
import { RevisionsDialog } from "./RevisionsDialog";
import { useLocale } from "./strings";
import { ToolButton } from "./ToolButton";

/** What can be looked up or said about any item. */
export function ItemTools({
  work,
  onRestore,
}: {
  work: Work;
  onRestore?: (labels: Labels) => void;
}) {
  const { t } = useLocale();
  const [showsGuideline, setShowsGuideline] = useShowsGuideline();
  const { pane, show } = useDesk();
  const [dialog, setDialog] = useState<"history" | "flag">();
  const onClose = () => setDialog(undefined);
  async function flag(text: string) {
    await unwrap(api.POST("/api/items/{id}/flags/", { ...byId(work.id), body: { text } }));
    await refreshWork(work.id);
  }
  return (
    <>
      <Group gap={0} wrap="nowrap">
        <MetadataPopover work={work} />
        {!work.is_practice && (
          <ToolButton
            label={t("history.title")}
            icon={IconHistory}
            onClick={() => setDialog("history")}
          />
        )}
        <ToolButton label={t("notes.flag")} icon={IconFlag} onClick={() => setDialog("flag")} />
        <CorrectLink work={work} />
        <PaneButtons work={work} />
        <ToolButton
          label={t("work.guideline")}
          icon={IconBook2}
          aria-pressed={showsGuideline && !pane}
          onClick={() => {
            setShowsGuideline(Boolean(pane) || !showsGuideline);
            show(undefined);
          }}
        />
      </Group>
      {dialog === "history" && <RevisionsDialog {...{ work, onRestore, onClose }} />}
      {dialog === "flag" && (
        <CommentDialog
          title={t("notes.flag")}
          hint={t("notes.flagHint")}
          send={flag}
          onClose={onClose}
        />
      )}
    </>
  );
}
