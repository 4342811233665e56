import { Alert, Button, Group, Paper, SimpleGrid, Stack, Text, Textarea } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { queryClient } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Form } from "../../ui/Form";
import { useDraft } from "../../ui/useDraft";
import { ChangedLines } from "./ChangedLines";
import { guidelineQuery, GuidelineText } from "./Guideline";
import { GuidelineHistory } from "./GuidelineHistory";
import { useLocale } from "./strings";

type Saved = Schemas["Guideline"];

interface Draft {
  text: string;
  base: Saved;
}

export function GuidelineEditor({ project, saved }: { project: number; saved: Saved }) {
  const { t } = useLocale();
  const [draft, setDraft] = useDraft<Draft>(`guideline.${project}`);
  // Release 0.1 kept a draft here, with no word of whose it was.
  const [unclaimed, , dropUnclaimed] = useSessionStorage<string | null>({
    key: `wenmai.guideline.${project}`,
    getInitialValueInEffect: false,
  });
  const { text, base } = draft ?? { text: saved.guideline, base: saved };
  const isUnsaved = text !== saved.guideline;
  const isOvertaken = isUnsaved && base.version < saved.version;
  const edit = (next: string) =>
    setDraft(next === saved.guideline ? undefined : { text: next, base });
  const save = useMutation({
    mutationFn: (body: { guideline: string; base: number }) =>
      unwrap(api.PUT("/api/projects/{id}/guideline/", { ...byId(project), body })),
    onSuccess(stored) {
      queryClient.setQueryData(guidelineQuery(project).queryKey, stored);
      // What was typed while it was on its way stays a draft.
      setDraft((now) =>
        now && now.text !== stored.guideline ? { ...now, base: stored } : undefined,
      );
    },
    onSettled: () => queryClient.invalidateQueries(guidelineQuery(project)),
  });
  const saveOver = ({ version }: Saved) => save.mutate({ guideline: text, base: version });
  return (
    <>
      {unclaimed && !draft && (
        <Alert color="yellow" title={t("guideline.unclaimed")}>
          <Group>
            <Button variant="default" onClick={() => [edit(unclaimed), dropUnclaimed()]}>
              {t("guideline.open")}
            </Button>
            <Button variant="default" onClick={dropUnclaimed}>
              {t("guideline.discard")}
            </Button>
          </Group>
        </Alert>
      )}
      {isOvertaken && (
        <Alert color="yellow" title={t("guideline.overtaken")}>
          <Stack gap="xs">
            <ChangedLines before={base.guideline} after={saved.guideline} />
            <Text size="sm">{t("guideline.overtakenHint")}</Text>
          </Stack>
        </Alert>
      )}
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <Form onSubmit={() => saveOver(isOvertaken ? saved : base)}>
          <Textarea
            aria-label={t("guideline.source")}
            placeholder={t("guideline.placeholder")}
            value={text}
            onChange={(event) => edit(event.target.value)}
            autosize
            minRows={8}
            maxRows={16}
          />
          {!isOvertaken && <ErrorAlert error={save.error} />}
          <Group>
            {!isOvertaken && (
              <Button type="submit" disabled={!isUnsaved} loading={save.isPending}>
                {t("common.save")}
              </Button>
            )}
            <Text size="sm" role="status">
              {isUnsaved ? t("guideline.unsaved") : save.isSuccess && t("common.saved")}
            </Text>
            {isUnsaved && (
              <Button
                variant="subtle"
                onClick={() => confirm(t("guideline.discardSure")) && setDraft(undefined)}
              >
                {t("guideline.discard")}
              </Button>
            )}
            {isOvertaken && (
              <Button type="submit" color="orange" loading={save.isPending}>
                {t("guideline.saveOver", { number: saved.version })}
              </Button>
            )}
          </Group>
        </Form>
        <Paper withBorder p="md" miw={0} mah={420} style={{ overflowY: "auto" }} tabIndex={0}>
          <GuidelineText text={text} />
        </Paper>
      </SimpleGrid>
      <GuidelineHistory
        project={project}
        onOpen={(old) => (!isUnsaved || confirm(t("guideline.discardSure"))) && edit(old)}
      />
    </>
  );
}
