import { Button, Group, Text, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useKind } from "../../ui/kind";
import { Panel } from "../../ui/Panel";
import { useDraft } from "../../ui/useDraft";
import { useLocale } from "./strings";

const phrasesIn = (text: string) => [
  ...new Set(text.split("\n").flatMap((line) => line.trim() || [])),
];

/** The project's own words for where the passages to annotate begin and end. */
export function Phrases({ project }: { project: Project }) {
  const { t } = useLocale();
  const { hasPassages } = useKind(project.kind);
  const [draft, setDraft] = useDraft<Record<"openers" | "closers", string>>(
    `phrases.${project.id}`,
  );
  const typed = draft ?? {
    openers: project.openers.join("\n"),
    closers: project.closers.join("\n"),
  };
  const save = useMutation({
    async mutationFn() {
      const body = { openers: phrasesIn(typed.openers), closers: phrasesIn(typed.closers) };
      await unwrap(api.PATCH("/api/projects/{id}/", { ...byId(project.id), body }));
      await refreshProject(project.id);
      setDraft(undefined);
    },
  });
  if (!hasPassages) return null;
  return (
    <Panel title={t("phrases.title")} hint={t("phrases.hint")}>
      <Group align="start">
        {(["openers", "closers"] as const).map((name) => (
          <Textarea
            key={name}
            flex="1 1 200px"
            autosize
            minRows={2}
            readOnly={save.isPending}
            label={t(`phrases.${name}`)}
            value={typed[name]}
            onChange={({ target }) => setDraft({ ...typed, [name]: target.value })}
          />
        ))}
      </Group>
      <ErrorAlert error={save.error} />
      <Group>
        <Button disabled={!draft} loading={save.isPending} onClick={() => save.mutate()}>
          {t("common.save")}
        </Button>
        <Text size="sm" role="status">
          {save.isSuccess && !draft && t("common.saved")}
        </Text>
      </Group>
    </Panel>
  );
}
