import { Badge, Menu } from "@mantine/core";
import { IconChevronDown } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { api, byId, unwrap } from "../../api/client";
import { projectQuery } from "../../api/queries";
import type { Labels, Work } from "../../api/types";
import { type Action, type Actions, present, useActions } from "../../ui/actions";
import { CommentDialog } from "../../ui/CommentDialog";
import { type Pane, useDesk } from "../../ui/desk";
import { useKeys } from "../../ui/useKeys";
import { useShowsGuideline } from "../../ui/useShowsGuideline";
import { ActionItem, ActionMenu } from "./ActionMenu";
import { BarButton } from "./BarButton";
import { MetadataDialog } from "./MetadataDialog";
import { refreshWork } from "./openItem";
import { Palette } from "./Palette";
import { RevisionsDialog } from "./RevisionsDialog";
import { useLocale } from "./strings";

interface Props {
  work: Work;
  onRestore?: (labels: Labels) => void;
  /** The kind's own entries of the menu. */
  more?: Actions;
}

/** What can be looked up or said about any item: the panes, the menu and the palette. */
export function ItemTools({ work, onRestore, more = [] }: Props) {
  const { t } = useLocale();
  const navigate = useNavigate();
  const [showsGuideline, setShowsGuideline] = useShowsGuideline();
  const { pane, show, showsPalette, showPalette } = useDesk();
  const [dialog, setDialog] = useState<"history" | "flag" | "details">();
  const onClose = () => setDialog(undefined);
  const { data: project } = useQuery({ ...projectQuery(work.project), staleTime: 60_000 });
  const { data: threads } = useQuery({
    queryKey: ["threads", work.id, "count"],
    queryFn: () => unwrap(api.GET("/api/items/{id}/threads/count/", byId(work.id))),
    refetchInterval: 60_000,
  });
  async function flag(text: string) {
    await unwrap(api.POST("/api/items/{id}/flags/", { ...byId(work.id), body: { text } }));
    await refreshWork(work.id);
  }
  const toggle = (name: Pane, keys?: string) => ({
    name: t(`panes.${name}`),
    keys,
    run: () => show(pane === name ? undefined : name),
  });
  const [talk, feedback] = [toggle("talk", ";"), work.is_practice && toggle("feedback")];
  const guideline = {
    name: t("work.guideline"),
    run() {
      setShowsGuideline(Boolean(pane) || !showsGuideline);
      show(undefined);
    },
  };
  const shared = present([
    guideline,
    feedback,
    toggle("precedents", "/"),
    talk,
    { name: t("notes.flag"), run: () => setDialog("flag") },
    !work.is_practice && { name: t("history.title"), run: () => setDialog("history") },
    { name: t("work.details"), run: () => setDialog("details") },
    project?.role === "admin" && {
      name: t("work.correct"),
      run: () => void navigate(`/items/${work.id}/text`),
    },
  ]);
  const palette = { name: t("palette.title"), keys: "mod+k", run: () => showPalette(true) };
  useActions(t("palette.text"), [...shared, ...more], { order: 30 });
  useKeys({ "mod+k": palette.run, "?": palette.run });
  const entry = (action: Action) => <ActionItem key={action.name} action={action} />;
  return (
    <>
      <BarButton visibleFrom="sm" aria-pressed={showsGuideline && !pane} onClick={guideline.run}>
        {guideline.name}
      </BarButton>
      {feedback && (
        <BarButton aria-pressed={pane === "feedback"} onClick={feedback.run}>
          {feedback.name}
        </BarButton>
      )}
      {Boolean(threads?.open) && (
        <BarButton
          aria-pressed={pane === "talk"}
          onClick={talk.run}
          rightSection={
            <Badge size="sm" px={6} color={threads?.unread ? "red.9" : "gray.7"}>
              {threads?.open}
            </Badge>
          }
        >
          {talk.name}
        </BarButton>
      )}
      <ActionMenu>
        <Menu.Target>
          <BarButton rightSection={<IconChevronDown size={14} />}>{t("work.more")}</BarButton>
        </Menu.Target>
        <Menu.Dropdown miw={220}>
          {entry(palette)}
          <Menu.Divider />
          {shared.map(entry)}
          {present(more).length > 0 && <Menu.Divider />}
          {present(more).map(entry)}
        </Menu.Dropdown>
      </ActionMenu>
      {showsPalette && <Palette onClose={() => showPalette(false)} />}
      {dialog === "details" && <MetadataDialog {...{ work, onClose }} />}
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
