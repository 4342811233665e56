import { Anchor, Button, Checkbox, Group, Radio, Text, TextInput } from "@mantine/core";
import { Suspense, useState } from "react";
import { Link } from "react-router";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Form } from "../../ui/Form";
import { useKind } from "../../ui/kind";
import { Panel } from "../../ui/Panel";
import { type Mapping, MappingFields } from "./MappingFields";
import { SplitFields, type TypedSplit } from "./SplitFields";
import { useLocale } from "./strings";
import type { ExportRequest, Release } from "./types";

interface Props {
  project: Project;
  /** After a labels-only release, the texts go out only if someone unticks that. */
  latest?: Release;
}

export function NewRelease({ project, latest }: Props) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const formats = kind.exportFormats().filter(({ name }) => project.formats.includes(name));
  const { finished: count, disputed, started } = project.counts;
  const [name, setName] = useState("");
  const [format, setFormat] = useState(formats[0].name);
  const [isSplit, setIsSplit] = useState(false);
  const [split, setSplit] = useState<TypedSplit>({
    percents: [80, 10, 10],
    seed: 1,
    balance_by: "",
  });
  const [people, setPeople] = useState({ per_annotator: false, anonymous: true });
  const [isTicked, setLabelsOnly] = useState<boolean>();
  const labelsOnly = isTicked ?? latest?.labels_only ?? false;
  const [isMapped, setIsMapped] = useState(false);
  const [mapping, setMapping] = useState<Mapping>({});
  const start = useCreate({
    send: (body: ExportRequest, headers) =>
      unwrap(api.POST("/api/projects/{id}/exports/", { ...byId(project.id), body, headers })),
    onSuccess() {
      setName("");
      return refreshProject(project.id);
    },
  });
  function submit() {
    const numbers = { ...split, percents: split.percents.map(Number), seed: Number(split.seed) };
    const typed = Object.entries(mapping).filter(([, to]) => isMapped && to.trim());
    const options = { labels_only: labelsOnly, mapping: Object.fromEntries(typed), ...people };
    start.mutate({ name, format, split: isSplit ? numbers : undefined, ...options });
  }
  return (
    <Panel title={t("export.new")} hint={t("export.hint")}>
      <Text size="sm" className="user-text">
        {t(project.licence ? "export.licence" : "export.noLicence", { licence: project.licence })}{" "}
        {!project.is_archived && (
          <Anchor
            component={Link}
            to={`/projects/${project.id}/settings`}
            underline="always"
            inherit
          >
            {t("export.editCredits")}
          </Anchor>
        )}
      </Text>
      <Form onSubmit={submit}>
        <TextInput
          label={t("common.name")}
          placeholder={t("export.nameHint")}
          value={name}
          onChange={(event) => setName(event.target.value)}
          maxLength={100}
          maw={340}
        />
        <Radio.Group value={format} onChange={setFormat} label={t("export.format")}>
          <Group mt="xs" gap="md" align="start">
            {formats.map(({ name, label, hint }) => (
              <Radio key={name} value={name} label={label} description={hint} />
            ))}
          </Group>
        </Radio.Group>
        <Checkbox
          label={t("export.labelsOnly")}
          description={t("export.labelsOnlyHint")}
          checked={labelsOnly}
          onChange={(event) => setLabelsOnly(event.target.checked)}
        />
        <Checkbox
          label={t("export.split")}
          description={`${t("export.splitHint")} ${kind.t("splitHint")}`}
          checked={isSplit}
          onChange={(event) => setIsSplit(event.target.checked)}
        />
        {isSplit && <SplitFields project={project.id} split={split} onChange={setSplit} />}
        <Checkbox
          label={t("export.map")}
          description={t("export.mapHint")}
          checked={isMapped}
          onChange={(event) => setIsMapped(event.target.checked)}
        />
        {isMapped && (
          <Suspense>
            <MappingFields project={project} mapping={mapping} onChange={setMapping} />
          </Suspense>
        )}
        <Checkbox
          label={t("export.perAnnotator")}
          description={t("export.perAnnotatorHint")}
          checked={people.per_annotator}
          onChange={(event) => setPeople({ ...people, per_annotator: event.target.checked })}
        />
        {people.per_annotator && (
          <Checkbox
            ml={32}
            label={t("export.anonymous")}
            checked={people.anonymous}
            onChange={(event) => setPeople({ ...people, anonymous: event.target.checked })}
          />
        )}
        <Group>
          <Button
            type="submit"
            flex="none"
            disabled={!count && !people.per_annotator && !(started && project.unit !== "paragraph")}
            loading={start.isPending}
          >
            {t("export.start")}
          </Button>
          <Text size="sm" c="dimmed" flex="1 1 240px">
            {kind.t(count ? "exportScope" : "nothingSubmitted", { count })}{" "}
            {count > 0 && t("export.flagsHint")}{" "}
            {disputed > 0 && <b>{t("export.unsettled", { count: disputed })}</b>}
          </Text>
        </Group>
        <ErrorAlert error={start.error} />
      </Form>
    </Panel>
  );
}
