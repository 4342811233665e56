import "./preview.css";

import { Anchor, Button, Loader, Stack, Text } from "@mantine/core";
import { Link } from "react-router";

import { api, unwrap } from "../../api/client";
import type { Job } from "../../api/types";
import { usePages } from "../../api/usePages";
import { Dialog } from "../../ui/Dialog";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Pieces } from "./Pieces";
import { useLocale } from "./strings";

const TEXTS_AT_ONCE = 20;

/** What an import left out of its texts or, without a job, what all of them did. */
export function LeftOutDialog(props: { project: number; job?: Job; onClose: () => void }) {
  const { project, job, onClose } = props;
  const { t, say } = useLocale();
  const { rows, error, more } = usePages(["projects", project, "left-out", job?.id], (page) => {
    const params = {
      path: { id: project },
      query: { job: job?.id, page, page_size: TEXTS_AT_ONCE },
    };
    return unwrap(api.GET("/api/projects/{id}/left-out/", { params }));
  });
  const totals = job?.report?.notes.filter(({ status }) => status === "left_out") ?? [];
  return (
    <Dialog title={t("leftOut.title")} size={760} keys={{}} onClose={onClose}>
      <Stack>
        {totals.length > 0 && (
          <Text size="sm" c="dimmed" style={{ whiteSpace: "pre-line" }}>
            {totals.map(({ message }) => say(message)).join("\n")}
          </Text>
        )}
        <ErrorAlert error={error} />
        {!rows && !error && <Loader size="sm" />}
        {rows?.length === 0 && <Text c="dimmed">{t("leftOut.none")}</Text>}
        {rows?.map(({ item, source, pieces }) => (
          <div key={item}>
            <Anchor component={Link} to={`/items/${item}`} fw={600} className="user-text">
              {source}
            </Anchor>
            <Pieces pieces={pieces} />
          </div>
        ))}
        {more && (
          <Button variant="default" onClick={more}>
            {t("leftOut.more")}
          </Button>
        )}
      </Stack>
    </Dialog>
  );
}
