import { Button, Group, Paper, Text } from "@mantine/core";
import { IconArrowRight } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { Link } from "react-router";

import { api, byId, unwrap } from "../api/client";
import type { Project } from "../api/types";
import { useNext } from "../features/editor/useItemNavigation";
import { ProjectProgress } from "../features/projects/ProjectProgress";
import { PassNotice, PracticeButton } from "../features/tutor/Practice";
import { total } from "../ui/itemStatus";
import { Toast } from "../ui/Toast";
import { nextStep } from "./nextStep";
import { useLocale } from "./strings";

interface Props {
  project: Project;
}

const hasQueue = (project: Project) => !project.is_archived && total(project.counts) > 0;

const useToDo = (project: Project) =>
  useQuery({
    queryKey: ["projects", project.id, "to-do", project.counts],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/to-do/", byId(project.id))),
    placeholderData: keepPreviousData,
    gcTime: 0, // after a visit to the editor, the cached counts are stale
  }).data;

/** What a project opens on. */
export function NextForYou({ project }: Props) {
  const { t } = useLocale();
  const toDo = useToDo(project);
  if (!hasQueue(project)) return null;
  const step = toDo && nextStep(project, toDo);
  const counts = toDo && { ...toDo, review: toDo.disputed + toDo.proposed, free: 0 };
  const count = step === "release" || step === "nothing" ? 0 : step && counts?.[step];
  const elsewhere = step === "release" ? "releases" : step === "flagged" && "review";
  return (
    <>
      {project.pass_percent > 0 && <PassNotice project={project} />}
      <Paper component="section" aria-label={t("next.title")} withBorder px="md" py="sm">
        <Group gap="10px 20px">
          <div style={{ flex: "1 1 260px" }}>
            <Text size="xs" c="dimmed">
              {t("next.title")}
            </Text>
            <Text fw={600}>{step ? t(`next.${step}`, { count }) : "…"}</Text>
          </div>
          <Group visibleFrom="md" pr="md">
            <ProjectProgress project={project} />
          </Group>
          <Group gap="xs">
            <PracticeButton project={project} />
            <ReviewButton project={project} isMain={step === "review"} />
            <QueueButton
              project={project}
              isMain={["returned", "held", "free"].includes(`${step}`)}
            >
              {t("next.annotate")}
            </QueueButton>
            {elsewhere && (
              <Button component={Link} to={`/projects/${project.id}/${elsewhere}`}>
                {t(`next.go.${elsewhere}`)}
              </Button>
            )}
          </Group>
        </Group>
      </Paper>
    </>
  );
}

/** The way into the queue from a project's other pages. */
export function BarButton({ project, isReview }: Props & { isReview: boolean }) {
  const { t } = useLocale();
  if (!hasQueue(project)) return null;
  if (isReview) return <ReviewButton project={project} isMain />;
  return <QueueButton project={project}>{t("next.annotate")}</QueueButton>;
}

function ReviewButton({ project, isMain }: Props & { isMain: boolean }) {
  const { t } = useLocale();
  const { disputed, proposed } = useToDo(project) ?? { disputed: 0, proposed: 0 };
  const count = disputed + proposed;
  if (!count) return null;
  return (
    <QueueButton {...{ project, isMain }} review>
      {t(proposed ? "next.reviewAll" : "next.reviewDisputed", { count })}
    </QueueButton>
  );
}

function QueueButton(props: Props & { review?: boolean; isMain?: boolean; children: string }) {
  const { project, review = false, isMain, children } = props;
  const { next, error, isPending } = useNext(project.id);
  return (
    <>
      {error && <Toast isWarning>{error.message}</Toast>}
      <Button
        variant={isMain ? "filled" : "default"}
        loading={isPending}
        rightSection={isMain && <IconArrowRight size={16} />}
        onClick={() => next({ review })}
      >
        {children}
      </Button>
    </>
  );
}
