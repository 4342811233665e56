import { Button, Checkbox, Group, Stack, Text, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useDraft } from "../../ui/useDraft";
import { useLocale } from "./strings";

interface Props {
  project: Project;
  keepsUnfound: boolean;
  onKeep: (keeps: boolean) => void;
  /** Whether it is of use now, and so is shown without being asked for. */
  isNeeded: boolean;
}

const phrasesIn = (text: string) => [
  ...new Set(text.split("\n").flatMap((line) => line.trim() || [])),
];

/** What a lead can do when the passages to annotate are not found. */
export function PassageFields({ project, keepsUnfound, onKeep, isNeeded }: Props) {
  const { t } = useLocale();
  const [draft, setDraft] = useDraft<Record<"openers" | "closers", string>>(
    `phrases.${project.id}`,
  );
  const [hadDraft] = useState(draft !== undefined);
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
  return (
    <>
      {(isNeeded || keepsUnfound) && (
        <Checkbox
          label={t("phrases.keep")}
          checked={keepsUnfound}
          onChange={({ target }) => onKeep(target.checked)}
        />
      )}
      <details className="phrases" open={hadDraft}>
        <summary>{t("phrases.title")}</summary>
        <Stack gap="xs" mt="xs" align="start">
          <Text size="sm" c="dimmed">
            {t("phrases.hint")}
          </Text>
          <Group align="start" w="100%">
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
          <Button
            size="xs"
            disabled={!draft}
            loading={save.isPending}
            onClick={() => save.mutate()}
          >
            {t("phrases.save")}
          </Button>
        </Stack>
      </details>
    </>
  );
}
