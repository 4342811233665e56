import { Alert, Table, Text } from "@mantine/core";

import type { Project } from "../../api/types";
import { useKind } from "../../ui/kind";
import { Panel } from "../../ui/Panel";
import { ChangedExamples } from "./ChangedExamples";
import { useLocale } from "./strings";
import type { ModelComparison } from "./types";
import { VERDICT_COLORS } from "./verdicts";

const signed = (value: number) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;

export function VersionComparison(props: {
  project: Project;
  number: number;
  scores: ModelComparison;
}) {
  const { project, number, scores } = props;
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const { measures } = kind.useLabelNames(project.id);
  const { against, documents, needed, seen, verdict } = scores;
  const names = [against, number].map((one) => t("models.version", { number: one }));
  return (
    <Panel
      title={t("models.comparison", { number, against })}
      hint={t("models.scoredOn", { count: documents })}
    >
      <Alert color={VERDICT_COLORS[verdict]} py="xs" role="status">
        {t(`models.explanations.${verdict}`, { number, needed })}
      </Alert>
      {seen > 0 && <Text size="sm">{t("models.seen", { count: seen })}</Text>}
      {scores.measures.length > 0 && (
        <Table maw={720} tabularNums>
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
            {scores.measures.map(({ name, active, candidate, interval }) => (
              <Table.Tr key={name} ta="right">
                <Table.Th>{measures.find(({ key }) => key === name)?.name}</Table.Th>
                <Table.Td>{active.toFixed(1)}</Table.Td>
                <Table.Td>{candidate.toFixed(1)}</Table.Td>
                <Table.Td fw={600}>{signed(candidate - active)}</Table.Td>
                <Table.Td>{interval ? interval.map(signed).join(" … ") : "—"}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      {scores.examples.length > 0 && (
        <ChangedExamples
          project={project.id}
          kind={kind}
          names={names}
          examples={scores.examples}
        />
      )}
    </Panel>
  );
}
