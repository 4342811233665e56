import { Anchor, Container, Group, Stack, Tabs, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams } from "react-router";

import { projectQuery } from "../api/queries";
import type { Project } from "../api/types";
import { useLocale } from "../i18n";
import { ImportTab } from "../importing/ImportTab";
import { PredictionNotice } from "../jobs/PredictionNotice";
import { ModelsTab } from "../learning/ModelsTab";
import { Loaded } from "../shell/Loaded";
import { Completion } from "./Completion";
import { ExportTab } from "./ExportTab";
import { ItemsTab } from "./ItemsTab";

const PANELS = { items: ItemsTab, import: ImportTab, models: ModelsTab, export: ExportTab };
const TABS = Object.keys(PANELS) as (keyof typeof PANELS)[];

export function ProjectPage() {
  const project = useQuery(projectQuery(Number(useParams().id)));
  return <Loaded query={project}>{(data) => <ProjectTabs key={data.id} project={data} />}</Loaded>;
}

function ProjectTabs({ project }: { project: Project }) {
  const { t } = useLocale();
  const navigate = useNavigate();
  const wanted = useParams().tab;
  const tabs = project.is_admin ? TABS : TABS.slice(0, 1);
  const tab = tabs.find((name) => name === wanted) ?? "items";
  const Panel = PANELS[tab];
  useDocumentTitle(t("common.pageTitle", { page: project.name }));
  return (
    <Container size="lg" py="lg">
      <Group justify="space-between" align="end" mb="sm">
        <div>
          <Anchor component={Link} to="/" size="sm">
            {t("projects.title")}
          </Anchor>
          <Title order={1} size="h2" className="user-text">
            {project.name}
          </Title>
        </div>
        <Completion project={project} />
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
            <PredictionNotice project={project} />
            <Panel project={project} />
          </Stack>
        </Tabs.Panel>
      </Tabs>
    </Container>
  );
}
