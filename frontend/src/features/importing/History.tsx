import "./history.css";

import { Anchor, Button, Group, Stack, Text } from "@mantine/core";
import { useEffect, useRef, useState } from "react";
import { Link } from "react-router";

import { api, unwrap } from "../../api/client";
import { isActive, useJobs } from "../../api/jobs";
import type { Job, Project } from "../../api/types";
import { usePages } from "../../api/usePages";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { JobButton, JobProgress } from "../../ui/jobs/JobCard";
import { JobNotes, JobTally } from "../../ui/jobs/JobReport";
import { Outcome } from "../../ui/Outcome";
import { Panel } from "../../ui/Panel";
import { LeftOutDialog } from "./LeftOutDialog";
import { useLocale } from "./strings";
import type { PastImport } from "./types";
import { UndoDialog } from "./UndoDialog";

const PAGE_SIZE = 10;

/** Every import, the latest first. `started` is the job that this page has just begun. */
export function History({ project, started }: { project: Project; started?: number }) {
  const { t } = useLocale();
  const { rows, error, more } = usePages(["projects", project.id, "imports"], (page) => {
    const params = { path: { id: project.id }, query: { page, page_size: PAGE_SIZE } };
    return unwrap(api.GET("/api/projects/{id}/import-history/", { params }));
  });
  // As either sort of job advances, the rows are fetched again.
  useJobs(project.id, "import");
  const undoings = useJobs(project.id, "undo_import");
  const [undoing, setUndoing] = useState<PastImport>();
  const [undone, setUndone] = useState<number>();
  const [leftOutOf, setLeftOutOf] = useState<{ job?: Job }>();
  if (!rows?.length && !undone) return <ErrorAlert error={error} />;
  const isOpen = (job: Job) => isActive(job) || (job.status === "failed" && !job.is_retried);
  return (
    <Panel
      title={t("history.title")}
      action={
        <Anchor component="button" size="xs" onClick={() => setLeftOutOf({})}>
          {t("leftOut.all")}
        </Anchor>
      }
    >
      <ErrorAlert error={error} />
      {undoings
        .filter((job) => job.id === undone || isOpen(job))
        .map((job) => (
          <Undoing key={job.id} {...{ job, project }} />
        ))}
      <ul className="imports">
        {rows?.map((row) => (
          <Row
            key={row.job ? row.job.id : `batch ${row.batch?.id}`}
            {...{ row, project }}
            isNew={row.job !== null && row.job.id === started}
            onUndo={() => setUndoing(row)}
            onLeftOut={(job) => setLeftOutOf({ job })}
          />
        ))}
      </ul>
      {more && (
        <Button variant="subtle" size="xs" onClick={more}>
          {t("common.older")}
        </Button>
      )}
      {undoing?.batch && (
        <UndoDialog
          project={project}
          batch={undoing.batch.id}
          name={undoing.name}
          onStarted={setUndone}
          onClose={() => setUndoing(undefined)}
        />
      )}
      {leftOutOf && (
        <LeftOutDialog
          project={project.id}
          job={leftOutOf.job}
          onClose={() => setLeftOutOf(undefined)}
        />
      )}
    </Panel>
  );
}

function Undoing({ job, project }: { job: Job; project: Project }) {
  const { t, say } = useLocale();
  if (isActive(job)) return <JobProgress job={job} />;
  const counts = { deleted: 0, withdrawn: 0, ...job.report?.counts };
  return (
    <Outcome isFailure={Boolean(job.error)} action={<JobButton {...{ job, project }} />}>
      {job.error ? say(job.error) : t("undo.done", counts)}
    </Outcome>
  );
}

interface RowProps {
  project: Project;
  row: PastImport;
  isNew: boolean;
  onUndo: () => void;
  onLeftOut: (job: Job) => void;
}

function Row({ project, row, isNew, onUndo, onLeftOut }: RowProps) {
  const { t, say, when } = useLocale();
  const { job, batch, files, is_undone } = row;
  const [isOpen, setOpen] = useState(isNew);
  const element = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isNew) element.current?.scrollIntoView({ block: "nearest" });
  }, [isNew, job?.status]);
  const first = row.name || t("history.unnamed");
  const name = files > 1 ? t("history.andMore", { name: first, count: files - 1 }) : first;
  const isRunning = job !== null && isActive(job);
  // What was left out has a dialog of its own.
  const notes = job?.report?.notes.filter(({ status }) => status !== "left_out") ?? [];
  return (
    <li ref={element} aria-label={name}>
      <div className="user-text">
        {batch?.items ? (
          <Anchor component={Link} to={`/projects/${project.id}/items?batch=${batch.id}`} size="sm">
            {name}
          </Anchor>
        ) : (
          <Text size="sm">{name}</Text>
        )}
        <Text size="xs" c="dimmed">
          {when(row.created_at)} · {row.created_by ?? t("history.commandLine")}
        </Text>
      </div>
      <Stack gap={2}>
        {is_undone ? (
          <Text size="sm" c="dimmed">
            {t("history.undone")}
          </Text>
        ) : isRunning ? (
          <JobProgress job={job} />
        ) : job?.report ? (
          <JobTally report={job.report} />
        ) : (
          <Text size="sm">
            {[
              job && t(`jobs.status.${job.status}`),
              batch && t("history.items", { count: batch.items }),
              batch?.additions && t("history.added", { count: batch.additions }),
            ]
              .filter(Boolean)
              .join(" · ")}
          </Text>
        )}
        <Group gap="0 16px">
          {notes.length > 0 && (
            <Anchor
              component="button"
              size="xs"
              aria-expanded={isOpen}
              onClick={() => setOpen(!isOpen)}
            >
              {t(isOpen ? "history.hide" : "history.details")}
            </Anchor>
          )}
          {job?.report && job.report.notes.length > notes.length && (
            <Anchor component="button" size="xs" onClick={() => onLeftOut(job)}>
              {t("leftOut.title")}
            </Anchor>
          )}
        </Group>
      </Stack>
      <Group gap="xs" justify="end" align="start">
        {job && <JobButton {...{ job, project }} />}
        {batch && !isRunning && !project.is_archived && (
          <Button size="xs" variant="default" onClick={onUndo}>
            {t("undo.ask")}
          </Button>
        )}
      </Group>
      <ErrorAlert error={job?.error && { message: say(job.error) }} />
      {isOpen && <JobNotes notes={notes} />}
    </li>
  );
}
