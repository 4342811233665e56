import { Alert, Anchor, Container, Group, Stack, Tabs, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { Link, useLocation, useNavigate, useNavigationType, useParams } from "react-router";

import { projectQuery } from "../api/queries";
import type { Project } from "../api/types";
import { DashboardTab } from "../dashboard/DashboardTab";
import { GuidelineTab } from "../guideline/GuidelineTab";
import { useLocale } from "../i18n";
import { ImportTab } from "../importing/ImportTab";
import { ItemsTab } from "../items/ItemsTab";
import { PredictionNotice } from "../jobs/PredictionNotice";
import { ModelsTab } from "../learning/ModelsTab";
import { ReleasesTab } from "../releases/ReleasesTab";
import { Loaded } from "../shell/Loaded";
import { TeamTab } from "../team/TeamTab";
import { NOTHING_LEFT } from "../work/useOnward";
import { Completion } from "./Completion";
import { Start } from "./Start";

const PANELS = {
  items: ItemsTab,
  guideline: GuidelineTab,
  dashboard: DashboardTab,
  import: ImportTab,
  team: TeamTab,
  models: ModelsTab,
  releases: ReleasesTab,
};
const TABS = Object.keys(PANELS) as (keyof typeof PANELS)[];
const SHOWN = { annotator: 2, reviewer: 3, admin: TABS.length };

export function ProjectPage() {
  const { id, tab } = useParams();
  // Its counts move as colleagues work.
  const project = useQuery({ ...projectQuery(Number(id)), refetchInterval: 20_000 });
  const { refetch } = project;
  useEffect(() => void refetch({ cancelRefetch: false }), [tab, refetch]);
  return <Loaded query={project}>{(data) => <ProjectTabs key={data.id} project={data} />}</Loaded>;
}

function ProjectTabs({ project }: { project: Project }) {
  const { t } = useLocale();
  const navigate = useNavigate();
  const { state } = useLocation();
  const isNews = useNavigationType() === "PUSH"; // and not a reload, or Back
  const wanted = useParams().tab;
  const tabs = TABS.slice(0, SHOWN[project.role]);
  const tab = tabs.find((name) => name === wanted) ?? "items";
  const Panel = PANELS[tab];
  useDocumentTitle(t("common.pageTitle", { page: project.name }));
  return (
    <Container size="lg" py="lg">
      <Group justify="space-between" align="end" mb="sm" wrap="nowrap">
        <div>
          <Anchor component={Link} to="/" size="sm">
            {t("projects.title")}
          </Anchor>
          <Title order={1} size="h2" className="user-text">
            {project.name}
          </Title>
        </div>
        <Group gap="lg" wrap="nowrap" flex="none">
          <Completion project={project} />
          <Start project={project} />
        </Group>
      </Group>
      <Tabs value={tab} onChange={(name) => void navigate(`/projects/${project.id}/${name}`)}>
        <Tabs.List mb="md">
          {tabs.map((name) => (
            <Tabs.Tab key={name} value={name}>
              {t(name === "items" ? `kinds.${project.kind}.items` : `tabs.${name}`)}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={tab}>
          <Stack>
            {isNews && state === NOTHING_LEFT && <Alert py="xs">{t("queue.empty")}</Alert>}
            <PredictionNotice project={project} />
            <Panel project={project} />
          </Stack>
        </Tabs.Panel>
      </Tabs>
    </Container>
  );
}
