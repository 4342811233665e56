import { Alert, Anchor, Container, Group, Stack, Tabs, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { Link, useLocation, useNavigate, useNavigationType, useParams } from "react-router";

import { projectQuery } from "../api/queries";
import type { Project } from "../api/types";
import { useFreshScheme } from "../api/useScheme";
import { QueueButtons } from "../features/editor/QueueButtons";
import { UnsentEdits } from "../features/editor/UnsentEdits";
import { NOTHING_LEFT } from "../features/editor/useItemNavigation";
import { ProjectProgress } from "../features/projects/ProjectProgress";
import { PassNotice, PracticeButton } from "../features/tutor/Practice";
import { PredictionNotice } from "../ui/jobs/PredictionNotice";
import { useKind } from "../ui/kind";
import { Loaded } from "../ui/Loaded";
import { PROJECT_TABS } from "./projectTabs";
import { useLocale } from "./strings";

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
  const kind = useKind(project.kind);
  const navigate = useNavigate();
  const { state } = useLocation();
  const isNews = useNavigationType() === "PUSH"; // and not a reload, or Back
  const wanted = useParams().tab;
  const hasWork = project.counts.finished + project.counts.disputed > 0;
  const tabs = PROJECT_TABS.filter(
    (one) =>
      one.roles.includes(project.role) && (hasWork || one.name === wanted || !("needsWork" in one)),
  );
  const { name: tab, Panel } = tabs.find(({ name }) => name === wanted) ?? tabs[0];
  useFreshScheme(project.id, project.scheme_digest);
  useDocumentTitle(t("common.pageTitle", { page: project.name }));
  return (
    <Container size="lg" py="lg">
      <Group justify="space-between" align="end" mb="sm">
        <div style={{ flex: "1 1 280px" }}>
          <Anchor component={Link} to="/" size="sm">
            {t("menu.projects")}
          </Anchor>
          <Title order={1} size="h2" className="user-text">
            {project.name}
          </Title>
        </div>
        <Group gap="lg">
          <ProjectProgress project={project} />
          {!project.is_archived && (
            <Group gap="xs">
              <PracticeButton project={project} />
              <QueueButtons project={project} />
            </Group>
          )}
        </Group>
      </Group>
      <Tabs value={tab} onChange={(name) => void navigate(`/projects/${project.id}/${name}`)}>
        <Tabs.List mb="md">
          {tabs.map(({ name }) => (
            <Tabs.Tab key={name} value={name}>
              {name === "items" ? kind.t("items") : t(`tabs.${name}`)}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        <Tabs.Panel value={tab}>
          <Stack>
            {isNews && state === NOTHING_LEFT && <Alert py="xs">{t("queue.empty")}</Alert>}
            {project.is_archived && <Alert py="xs">{t("queue.archived")}</Alert>}
            {project.pass_percent > 0 && <PassNotice project={project} />}
            <UnsentEdits />
            <PredictionNotice project={project} />
            <Panel project={project} />
          </Stack>
        </Tabs.Panel>
      </Tabs>
    </Container>
  );
}
