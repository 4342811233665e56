import { Button, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { isActive, useJobs } from "../../api/jobs";
import type { Project } from "../../api/types";
import { JobCard } from "../../ui/jobs/JobCard";
import { Panel } from "../../ui/Panel";
import { NewRelease, PARTS } from "./NewRelease";
import { useLocale } from "./strings";
import type { Release } from "./types";

export function ReleasesTab({ project }: { project: Project }) {
  const jobs = useJobs(project.id, "export").filter(
    (job, at) => isActive(job) || (at === 0 && (!job.report || job.report.notes.length > 0)),
  );
  const releases = useQuery({
    queryKey: ["projects", project.id, "releases"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/releases/", byId(project.id))),
  });
  return (
    <>
      <NewRelease project={project} />
      {jobs.map((job) => (
        <JobCard key={job.id} job={job} project={project} isLatest />
      ))}
      {releases.data?.map((release) => (
        <ReleaseCard key={release.id} release={release} />
      ))}
    </>
  );
}

function ReleaseCard({ release }: { release: Release }) {
  const { t, when } = useLocale();
  const { counts, split, format } = release;
  const { disputed, incomplete } = counts.left_out;
  const facts = [
    `${t("export.exported")} ${counts.items}`,
    ...(split
      ? PARTS.map((part) => `${t(`export.parts.${part}`)} ${counts.parts[part] ?? 0}`)
      : []),
    ...(split ? [`${t("export.seed")} ${split.seed}`] : []),
    ...(disputed || incomplete ? [t("export.leftOut", { disputed, incomplete })] : []),
  ];
  const download = (
    <Button
      flex="none"
      size="xs"
      component="a"
      href={`/api/jobs/${release.job}/download/`}
      download
      leftSection={<IconDownload size={14} />}
    >
      {t("export.download", { format })}
    </Button>
  );
  return (
    <Panel title={release.name} hint={when(release.created_at)} action={download}>
      <div>
        <Text size="sm">{facts.join(" · ")}</Text>
        <Text size="xs" c="dimmed" ff="monospace" className="user-text">
          SHA-256 {release.sha256}
        </Text>
      </div>
    </Panel>
  );
}
