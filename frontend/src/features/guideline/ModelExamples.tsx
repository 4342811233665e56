import { Anchor, CloseButton, Group, Stack, Text, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Link } from "react-router";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import { useLabelGuide } from "../../api/useLabelGuide";
import { useScheme } from "../../api/useScheme";
import { HitLine } from "../../ui/cases/HitLine";
import { LabelName } from "../../ui/cases/LabelName";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { useLocale } from "./strings";

/** The model examples, in the order of their labels. */
export function ModelExamples({ project, canRemove }: { project: number; canRemove?: boolean }) {
  const { t } = useLocale();
  const names = useScheme(project).labels.map(({ name }) => name);
  const examples = useLabelGuide(project)?.examples.toSorted(
    (a, b) => names.indexOf(a.hit?.label ?? "") - names.indexOf(b.hit?.label ?? ""),
  );
  const remove = useMutation({
    mutationFn: (id: number) => unwrap(api.DELETE("/api/examples/{id}/", byId(id))),
    onSettled: () => refreshProject(project),
  });
  if (!examples?.length) return null;
  return (
    <Stack gap="xs" component="section" aria-label={t("guideline.examples")}>
      <Title order={3} size="h6">
        {t("guideline.examples")}
      </Title>
      {examples.map(({ id, item, hit, note }) => (
        <div key={id}>
          <Group gap="xs" wrap="nowrap">
            {hit ? (
              <LabelName project={project} label={hit.label} nuclearity={hit.nuclearity} />
            ) : (
              <Anchor component={Link} to={`/items/${item}`} size="sm" c="red.9">
                {t("guideline.exampleGone")}
              </Anchor>
            )}
            <Text size="sm" flex={1} className="user-text">
              {note}
            </Text>
            {canRemove && (
              <CloseButton
                aria-label={t("guideline.removeExample")}
                title={t("guideline.removeExample")}
                onClick={() => confirm(t("guideline.removeExampleSure")) && remove.mutate(id)}
              />
            )}
          </Group>
          {hit && <HitLine {...{ project, hit }} />}
        </div>
      ))}
      <ErrorAlert error={remove.error} />
    </Stack>
  );
}
