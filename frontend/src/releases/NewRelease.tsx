import { Button, Checkbox, Group, NumberInput, Radio, Text, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../api/client";
import { refreshProject } from "../api/queries";
import type { Project } from "../api/types";
import { useLocale } from "../i18n";
import { Form } from "../shell/Form";
import { Panel } from "../shell/Panel";
import { Problem } from "../shell/Problem";

const FORMATS = { articles: ["mcdtb", "rs3", "jsonl"], judgments: ["jsonl", "bio"] } as const;
export const PARTS = ["train", "dev", "test"] as const;

export function NewRelease({ project }: { project: Project }) {
  const { t } = useLocale();
  const { kind } = project;
  const { finished: count, disputed } = project.counts;
  const [name, setName] = useState("");
  const [format, setFormat] = useState<string>(FORMATS[kind][0]);
  const [isSplit, setIsSplit] = useState(false);
  const [split, setSplit] = useState({ percents: [80, 10, 10], seed: 1 });
  const body = { name, format, split: isSplit ? split : undefined };
  const start = useMutation({
    mutationFn: () =>
      unwrap(api.POST("/api/projects/{id}/exports/", { ...byId(project.id), body })),
    onSuccess() {
      setName("");
      return refreshProject(project.id);
    },
  });
  const number = { w: 100, min: 0, allowDecimal: false, hideControls: true };
  return (
    <Panel title={t("export.new")} hint={t("export.hint")}>
      <Form onSubmit={start.mutate}>
        <TextInput
          label={t("projects.name")}
          placeholder={t("export.nameHint")}
          value={name}
          onChange={(event) => setName(event.target.value)}
          maxLength={100}
          maw={340}
        />
        <Radio.Group value={format} onChange={setFormat} label={t("export.format")}>
          <Group mt="xs" gap="xl" align="start">
            {FORMATS[kind].map((name) => (
              <Radio
                key={name}
                value={name}
                label={t(`export.${name}`)}
                description={t(name === "jsonl" ? `kinds.${kind}.jsonlHint` : `export.${name}Hint`)}
              />
            ))}
          </Group>
        </Radio.Group>
        <Checkbox
          label={t("export.split")}
          description={t(`kinds.${kind}.splitHint`)}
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
            {t(`kinds.${kind}.${count ? "exportScope" : "nothingSubmitted"}`, { count })}{" "}
            {disputed > 0 && <b>{t("export.unsettled", { count: disputed })}</b>}
          </Text>
        </Group>
        <Problem error={start.error} />
      </Form>
    </Panel>
  );
}
