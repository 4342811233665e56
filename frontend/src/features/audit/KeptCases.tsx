import { Button, Paper, Text } from "@mantine/core";

import { api, unwrap } from "../../api/client";
import type { Project } from "../../api/types";
import { usePages } from "../../api/usePages";
import { HitLine } from "../../ui/cases/HitLine";
import { LabelName } from "../../ui/cases/LabelName";
import { Empty } from "../../ui/Empty";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { once } from "../../ui/once";
import { useLocale } from "./strings";
import { auditKey, type Decisions } from "./useDecisions";

export function KeptCases({ project, decisions }: { project: Project; decisions: Decisions }) {
  const { t } = useLocale();
  const { rows, error, more } = usePages([...auditKey(project), "kept"], (page) =>
    unwrap(
      api.GET("/api/projects/{id}/audit/kept/", {
        params: { path: { id: project.id }, query: { page } },
      }),
    ),
  );
  if (!rows) return <ErrorAlert error={error} />;
  if (!rows.length) return <Empty>{t("audit.noneKept")}</Empty>;
  return (
    <>
      <Paper withBorder className="kept-cases">
        {rows.map((finding) => (
          <div key={finding.id}>
            <div>
              <LabelName
                project={project.id}
                label={finding.hit.label}
                nuclearity={finding.hit.nuclearity}
              />
              <Text size="xs" c="dimmed" truncate>
                {t("audit.keptBy", { name: finding.kept_by })} · {finding.hit.title}
              </Text>
            </div>
            <HitLine project={project.id} hit={finding.hit} isAligned />
            <Button
              size="xs"
              variant="default"
              disabled={decisions.isBusy}
              onClick={once(() => decisions.decide({ finding, to: false }))}
            >
              {t("audit.release")}
            </Button>
          </div>
        ))}
      </Paper>
      {more && (
        <Button variant="subtle" onClick={more}>
          {t("audit.more")}
        </Button>
      )}
    </>
  );
}
