import "./guideline.css";

import { Text } from "@mantine/core";
import { queryOptions, useQuery } from "@tanstack/react-query";
import { lazy, Suspense } from "react";

import { api, byId, unwrap } from "../../api/client";
import type { Schemas } from "../../api/types";
import { Loaded } from "../../ui/Loaded";
import { SidePane } from "../../ui/SidePane";
import { useShowsGuideline } from "../../ui/useShowsGuideline";
import { ModelExamples } from "./ModelExamples";
import { useStarted } from "./starting";
import { useLocale } from "./strings";

const Markdown = lazy(() => import("../../ui/Markdown"));

export const guidelineQuery = (project: number) =>
  queryOptions({
    queryKey: ["projects", project, "guideline"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/guideline/", byId(project))),
  });

export function GuidelineText({ text }: { text: string }) {
  const { t } = useLocale();
  if (!text.trim()) return <Text c="dimmed">{t("guideline.none")}</Text>;
  return (
    <Suspense>
      <Markdown text={text} />
    </Suspense>
  );
}

function CurrentText({ project, stored }: { project: number; stored: Schemas["Guideline"] }) {
  return <GuidelineText text={useStarted(project, stored).guideline} />;
}

/** Beside the editor. It stays open from item to item. */
export function GuidelinePane({ project }: { project: number }) {
  const { t } = useLocale();
  const [isShown, setShown] = useShowsGuideline();
  const query = useQuery({ ...guidelineQuery(project), enabled: isShown });
  if (!isShown) return null;
  return (
    <SidePane title={t("guideline.title")} onClose={() => setShown(false)}>
      <Loaded query={query}>
        {(stored) => (
          <>
            <CurrentText {...{ project, stored }} />
            <ModelExamples project={project} />
          </>
        )}
      </Loaded>
    </SidePane>
  );
}
