import { Stack, Table, Text } from "@mantine/core";

import type { Project } from "../../api/types";
import { useKind } from "../../ui/kind";
import { More } from "../../ui/More";
import { ChangedExamples } from "./ChangedExamples";
import { useLocale } from "./strings";
import type { Measure, ModelComparison } from "./types";

const signed = (value: number) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;

export function VersionComparison(props: {
  project: Project;
  number: number;
  scores: ModelComparison;
}) {
  const { project, number, scores } = props;
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const { against, documents, needed, part = "", test, verdict } = scores;
  const names = [against, number].map((one) => t("models.version", { number: one }));
  const scoredOn = (on: string, count: number) =>
    on === "dev" || on === "test"
      ? t("models.scoredOnPart", { count, part: t(`models.parts.${on}`) })
      : t("models.scoredOn", { count });
  return (
    <Stack gap="xs" mt={6}>
      <Text size="sm" c="dimmed">
        {t(`models.explanations.${verdict}`, { number, needed })}
        {t("models.scope.between")}
        {documents > 0 && scoredOn(part, documents) + t("models.scope.between")}
        {verdict === "too_few" && t("models.everyFifth")}
      </Text>
      <Scores {...{ project, names }} seen={scores.seen} rows={scores.measures} />
      {test && (
        <More title={t("models.onTest")}>
          <Text size="sm" c="dimmed">
            {scoredOn("test", test.documents)}
          </Text>
          <Scores {...{ project, names }} seen={test.seen} rows={test.measures} />
        </More>
      )}
      {scores.examples.length > 0 && (
        <ChangedExamples
          project={project.id}
          kind={kind}
          names={names}
          examples={scores.examples}
        />
      )}
    </Stack>
  );
}

function Scores(props: { project: Project; names: string[]; seen: number; rows: Measure[] }) {
  const { project, names, seen, rows } = props;
  const { t } = useLocale();
  const { measures } = useKind(project.kind).useLabelNames(project.id);
  return (
    <>
      {seen > 0 && <Text size="sm">{t("models.seen", { count: seen })}</Text>}
      {rows.length > 0 && (
        <Table
          maw={640}
          tabularNums
          horizontalSpacing={4}
          verticalSpacing={4}
          fz={{ base: "xs", sm: "sm" }}
        >
          <Table.Thead>
            <Table.Tr>
              <Table.Td />
              {[...names, t("models.difference"), t("models.interval")].map((name) => (
                <Table.Th key={name} ta="right">
                  {name}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map(({ name, active, candidate, interval }) => (
              <Table.Tr key={name} ta="right">
                <Table.Th fw={400}>{measures.find(({ key }) => key === name)?.name}</Table.Th>
                <Table.Td>{active.toFixed(1)}</Table.Td>
                <Table.Td>{candidate.toFixed(1)}</Table.Td>
                <Table.Td fw={600}>{signed(candidate - active)}</Table.Td>
                <Table.Td>{interval ? interval.map(signed).join(" … ") : "—"}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </>
  );
}
