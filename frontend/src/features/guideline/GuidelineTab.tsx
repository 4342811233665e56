import { Button, Group, Paper, SimpleGrid, Text, Textarea } from "@mantine/core";
import { useSessionStorage } from "@mantine/hooks";
import { useMutation, useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import type { Project } from "../../api/types";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Form } from "../../ui/Form";
import { Loaded } from "../../ui/Loaded";
import { guidelineQuery, GuidelineText } from "./Guideline";
import { useLocale } from "./strings";

export function GuidelineTab({ project }: { project: Project }) {
  const { t } = useLocale();
  const stored = useQuery(guidelineQuery(project.id));
  // It outlives a reload, or a look at another tab.
  const [draft, setDraft] = useSessionStorage<string | null>({
    key: `wenmai.guideline.${project.id}`,
    defaultValue: null,
    getInitialValueInEffect: false,
  });
  const save = useMutation({
    mutationFn: (guideline: string) =>
      unwrap(
        api.PUT("/api/projects/{id}/guideline/", { ...byId(project.id), body: { guideline } }),
      ),
    async onSuccess(_, sent) {
      await stored.refetch();
      setDraft((typed) => (typed === sent ? null : typed));
    },
  });
  return (
    <Loaded query={stored}>
      {({ guideline }) => {
        const text = draft ?? guideline;
        return (
          <SimpleGrid cols={project.is_admin ? 2 : 1}>
            {project.is_admin && (
              <Form onSubmit={() => save.mutate(text)}>
                <Textarea
                  aria-label={t("guideline.source")}
                  placeholder={t("guideline.placeholder")}
                  value={text}
                  onChange={(event) => setDraft(event.target.value)}
                  autosize
                  minRows={16}
                />
                <ErrorAlert error={save.error} />
                <Group>
                  <Button type="submit" disabled={text === guideline} loading={save.isPending}>
                    {t("common.save")}
                  </Button>
                  <Text size="sm" role="status">
                    {text === guideline
                      ? save.isSuccess && t("common.saved")
                      : t("guideline.unsaved")}
                  </Text>
                </Group>
              </Form>
            )}
            <Paper withBorder p="md">
              <GuidelineText text={text} />
            </Paper>
          </SimpleGrid>
        );
      }}
    </Loaded>
  );
}
