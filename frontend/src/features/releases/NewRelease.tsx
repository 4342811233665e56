import { Button, Checkbox, Group, NumberInput, Radio, Text, TextInput } from "@mantine/core";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Form } from "../../ui/Form";
import { useKind } from "../../ui/kind";
import { Panel } from "../../ui/Panel";
import { useLocale } from "./strings";
import type { ExportRequest } from "./types";

export const PARTS = ["train", "dev", "test"] as const;

export function NewRelease({ project }: { project: Project }) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const formats = kind.exportFormats();
  const { finished: count, disputed } = project.counts;
  const [name, setName] = useState("");
  const [format, setFormat] = useState(formats[0].name);
  const [isSplit, setIsSplit] = useState(false);
  const [split, setSplit] = useState({ percents: [80, 10, 10], seed: 1 });
  const start = useCreate({
    send: (body: ExportRequest, headers) =>
      unwrap(api.POST("/api/projects/{id}/exports/", { ...byId(project.id), body, headers })),
    onSuccess() {
      setName("");
      return refreshProject(project.id);
    },
  });
  const number = { w: 100, min: 0, allowDecimal: false, hideControls: true };
  return (
    <Panel title={t("export.new")} hint={t("export.hint")}>
      <Form onSubmit={() => start.mutate({ name, format, split: isSplit ? split : undefined })}>
        <TextInput
          label={t("common.name")}
          placeholder={t("export.nameHint")}
          value={name}
          onChange={(event) => setName(event.target.value)}
          maxLength={100}
          maw={340}
        />
        <Radio.Group value={format} onChange={setFormat} label={t("export.format")}>
          <Group mt="xs" gap="xl" align="start">
            {formats.map(({ name, label, hint }) => (
              <Radio key={name} value={name} label={label} description={hint} />
            ))}
          </Group>
        </Radio.Group>
        <Checkbox
          label={t("export.split")}
          description={kind.t("splitHint")}
          checked={isSplit}
          onChange={(event) => setIsSplit(event.target.checked)}
        />
        {isSplit && (
          <Group gap="xs" ml={32}>
            {PARTS.map((part, at) => (
              <NumberInput
                key={part}
                {...number}
                label={t(`export.parts.${part}`)}
                suffix="%"
                defaultValue={split.percents[at]}
                onChange={(to) => setSplit({ ...split, percents: split.percents.with(at, +to) })}
              />
            ))}
            <NumberInput
              {...number}
              label={t("export.seed")}
              defaultValue={split.seed}
              onChange={(to) => setSplit({ ...split, seed: +to })}
            />
          </Group>
        )}
        <Group wrap="nowrap">
          <Button type="submit" flex="none" disabled={!count} loading={start.isPending}>
            {t("export.start")}
          </Button>
          <Text size="sm" c="dimmed">
            {kind.t(count ? "exportScope" : "nothingSubmitted", { count })}{" "}
            {disputed > 0 && <b>{t("export.unsettled", { count: disputed })}</b>}
          </Text>
        </Group>
        <ErrorAlert error={start.error} />
      </Form>
    </Panel>
  );
}
