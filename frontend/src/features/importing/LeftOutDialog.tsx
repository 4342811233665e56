import "./preview.css";

import { Anchor, Button, Loader, Stack, Text } from "@mantine/core";
import { Link } from "react-router";

import { api, unwrap } from "../../api/client";
import { usePages } from "../../api/usePages";
import { Dialog } from "../../ui/Dialog";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Pieces } from "./Pieces";
import { useLocale } from "./strings";

const TEXTS_AT_ONCE = 20;

/** What one import left out of its texts. */
export function LeftOutDialog(props: { project: number; job: number; onClose: () => void }) {
  const { project, job, onClose } = props;
  const { t } = useLocale();
  const { rows, error, more } = usePages(["projects", project, "left-out", job], (page) => {
    const params = { path: { id: project }, query: { job, page, page_size: TEXTS_AT_ONCE } };
    return unwrap(api.GET("/api/projects/{id}/left-out/", { params }));
  });
  return (
    <Dialog title={t("leftOut.title")} size={760} keys={{}} onClose={onClose}>
      <Stack>
        <ErrorAlert error={error} />
        {!rows && !error && <Loader size="sm" />}
        {rows?.length === 0 && <Text c="dimmed">{t("leftOut.gone")}</Text>}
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
