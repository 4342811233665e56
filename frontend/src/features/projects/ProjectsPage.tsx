import { Button, Card, Container, Group, SimpleGrid, Text, Title } from "@mantine/core";
import { useDisclosure, useDocumentTitle } from "@mantine/hooks";
import { IconPlus } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { api, unwrap } from "../../api/client";
import { useUser } from "../../api/useUser";
import { useKinds } from "../../ui/kind";
import { Loaded } from "../../ui/Loaded";
import { NewProject } from "./NewProject";
import { ProjectProgress } from "./ProjectProgress";
import { useLocale } from "./strings";

export function ProjectsPage() {
  const { t } = useLocale();
  const kinds = useKinds();
  const user = useUser();
  const [isCreating, dialog] = useDisclosure();
  const projects = useQuery({
    queryKey: ["projects"],
    queryFn: () => unwrap(api.GET("/api/projects/")),
  });
  useDocumentTitle(t("common.pageTitle", { page: t("projects.title") }));
  return (
    <Container size="lg" py="xl">
      <Group justify="space-between" mb="lg">
        <Title order={1} size="h2">
          {t("projects.title")}
        </Title>
        {user?.is_superuser && (
          <Button leftSection={<IconPlus size={16} />} onClick={dialog.open}>
            {t("projects.new")}
          </Button>
        )}
      </Group>
      <Loaded query={projects}>
        {(rows) => (
          <SimpleGrid cols={{ base: 1, sm: 2, md: 3 }}>
            {rows.length === 0 && <Text c="dimmed">{t("projects.none")}</Text>}
            {rows
              .toSorted((a, b) => Number(a.is_archived) - Number(b.is_archived))
              .map((project) => (
                <Card key={project.id} component={Link} to={`/projects/${project.id}`} withBorder>
                  <Text fw={600} className="user-text">
                    {project.name}
                  </Text>
                  <Text size="xs" c="dimmed" mb="md" flex={1}>
                    {kinds.find(({ name }) => name === project.kind)?.t("name")}
                    {project.is_archived && ` · ${t("projects.archived")}`}
                  </Text>
                  <ProjectProgress project={project} />
                </Card>
              ))}
          </SimpleGrid>
        )}
      </Loaded>
      <NewProject opened={isCreating} onClose={dialog.close} />
    </Container>
  );
}
