import { Accordion, Button, Stack } from "@mantine/core";

import { api, unwrap } from "../../api/client";
import { usePages } from "../../api/usePages";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Panel } from "../../ui/Panel";
import { ChangedLines } from "./ChangedLines";
import { guidelineQuery } from "./Guideline";
import { useLocale } from "./strings";

export function GuidelineHistory(props: { project: number; onOpen?: (text: string) => void }) {
  const { t, when } = useLocale();
  const { project, onOpen } = props;
  const { rows, more, error } = usePages([...guidelineQuery(project).queryKey, "history"], (page) =>
    unwrap(
      api.GET("/api/projects/{id}/guideline/history/", {
        params: { path: { id: project }, query: { page, page_size: 10 } },
      }),
    ),
  );
  if (!rows?.length) return <ErrorAlert error={error} />;
  // The last of a page waits for the version before it, to show what it changed.
  const shown = more ? rows.slice(0, -1) : rows;
  return (
    <Panel title={t("guideline.history")}>
      <Accordion multiple>
        {shown.map(({ version, author, created_at, guideline }, at) => (
          <Accordion.Item key={version} value={String(version)}>
            <Accordion.Control className="user-text" fz="sm">
              {[t("models.version", { number: version }), author, when(created_at)]
                .filter(Boolean)
                .join(" · ")}
            </Accordion.Control>
            <Accordion.Panel>
              <Stack align="start" gap="xs">
                <ChangedLines before={rows[at + 1]?.guideline ?? ""} after={guideline} />
                {onOpen && at > 0 && (
                  <Button size="xs" variant="default" onClick={() => onOpen(guideline)}>
                    {t("guideline.open")}
                  </Button>
                )}
              </Stack>
            </Accordion.Panel>
          </Accordion.Item>
        ))}
      </Accordion>
      {more && (
        <Button variant="subtle" onClick={more}>
          {t("common.older")}
        </Button>
      )}
    </Panel>
  );
}
