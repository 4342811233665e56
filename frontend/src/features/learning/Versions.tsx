import { Button, FileButton, Text } from "@mantine/core";
import { IconUpload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useRef } from "react";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Panel } from "../../ui/Panel";
import { Offers } from "./Offers";
import { useLocale } from "./strings";
import type { ModelVersion } from "./types";
import { VersionRow } from "./VersionRow";

const MAX_MODEL_MB = 2048;

export function Versions({ project, versions }: { project: Project; versions: ModelVersion[] }) {
  const { t } = useLocale();
  const forget = useRef<() => void>(null);
  const upload = useMutation({
    async mutationFn(file: File) {
      if (file.size > MAX_MODEL_MB * 2 ** 20) {
        throw new Error(t("models.tooLarge", { name: file.name, limit: MAX_MODEL_MB }));
      }
      const form = new FormData();
      form.append("file", file);
      const body = { body: { file: "" }, bodySerializer: () => form };
      return unwrap(api.POST("/api/projects/{id}/models/", { ...byId(project.id), ...body }));
    },
    onSuccess: () => refreshProject(project.id),
    onSettled: () => forget.current?.(), // so that the same file can be chosen again
  });
  const active = versions.find((version) => version.is_active)?.number;
  const uploadButton = !project.is_archived && (
    <FileButton accept=".zip" resetRef={forget} onChange={(file) => file && upload.mutate(file)}>
      {(props) => (
        <Button
          {...props}
          size="xs"
          variant="default"
          leftSection={<IconUpload size={14} />}
          loading={upload.isPending}
        >
          {t("models.upload")}
        </Button>
      )}
    </FileButton>
  );
  return (
    <Panel
      title={t("models.versions")}
      hint={active ? t("models.activateHint") : undefined}
      action={uploadButton}
    >
      <ErrorAlert error={upload.error} />
      {upload.data && (
        <Text size="sm" role="status" className="user-text">
          {t("models.added", { name: upload.variables.name, number: upload.data.number })}
        </Text>
      )}
      {versions.length > 0 && (
        <ul className="versions">
          {versions.map((version) => (
            <VersionRow key={version.id} {...{ project, version, active }} />
          ))}
        </ul>
      )}
      {!project.is_archived && <Offers project={project} />}
    </Panel>
  );
}
