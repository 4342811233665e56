import "./report.css";

import { Badge, ScrollArea, Table, Text } from "@mantine/core";

import type { Job } from "../../api/types";
import { useLocale as useRemarks } from "./reportStrings";
import { useLocale } from "./strings";

// The worst first, which is also the order of the notes.
const COLORS = {
  refused: "red",
  failed: "red",
  tokens: "gray",
  dropped: "orange",
  drafted: "jade",
  overlap: "orange",
  unused_labels: "orange",
  warning: "orange",
  similar: "orange",
  disputed: "orange",
  flagged: "orange",
  overlapping: "orange",
  empty_part: "orange",
  adopted: "jade",
  unfinished: "gray",
  left_out: "gray",
  incomplete: "gray",
  duplicate: "gray",
  imported: "jade",
  predicted: "jade",
  exported: "jade",
  answers: "gray",
  held_out: "gray",
  trained: "jade",
};
type Outcome = keyof typeof COLORS;
const OUTCOMES = Object.keys(COLORS) as Outcome[];
// These are said of texts that another outcome counts too.
const REMARKS = [
  "overlap",
  "unused_labels",
  "warning",
  "similar",
  "left_out",
  "adopted",
  "unfinished",
] as const;
const isRemark = (outcome: Outcome): outcome is (typeof REMARKS)[number] =>
  REMARKS.some((remark) => remark === outcome);
const MAX_NOTES = 1000; // that the server keeps of one outcome

type Report = NonNullable<Job["report"]>;

function useNames() {
  const { t } = useLocale();
  const { t: remark } = useRemarks();
  return (outcome: Outcome) =>
    isRemark(outcome) ? remark(`report.${outcome}`) : t(`jobs.outcome.${outcome}`);
}

export function JobReport({ report }: { report: Report }) {
  return (
    <>
      <JobTally report={report} />
      <JobNotes notes={report.notes} />
    </>
  );
}

export function JobTally({ report: { counts } }: { report: Report }) {
  const nameOf = useNames();
  const said = OUTCOMES.filter((one) => counts[one]).map((one) => `${nameOf(one)} ${counts[one]}`);
  return <Text size="sm">{said.reverse().join(" · ")}</Text>;
}

export function JobNotes({ notes: listed }: Pick<Report, "notes">) {
  const { say } = useLocale();
  const { t: remark } = useRemarks();
  const nameOf = useNames();
  const notes = OUTCOMES.map((outcome) => listed.filter(({ status }) => status === outcome));
  return (
    <>
      {listed.length > 0 && (
        <ScrollArea.Autosize mah={280} type="auto" viewportProps={{ tabIndex: 0 }}>
          <Table className="job-notes" layout="fixed" horizontalSpacing={0}>
            <colgroup>
              <col style={{ width: 150 }} />
              <col style={{ width: "25%" }} />
            </colgroup>
            <Table.Tbody>
              {OUTCOMES.flatMap((outcome, rank) =>
                notes[rank].map(({ source, message }, at) => (
                  <Table.Tr key={outcome + at} className="user-text">
                    <Table.Td>
                      <Badge variant="light" color={COLORS[outcome]} tt="none">
                        {nameOf(outcome)}
                      </Badge>
                    </Table.Td>
                    {source && <Table.Td pr="md">{source}</Table.Td>}
                    <Table.Td colSpan={source ? 1 : 2}>{say(message)}</Table.Td>
                  </Table.Tr>
                )),
              )}
            </Table.Tbody>
          </Table>
        </ScrollArea.Autosize>
      )}
      {notes.some(({ length }) => length >= MAX_NOTES) && (
        <Text size="xs" c="dimmed">
          {remark("report.capped", { limit: MAX_NOTES })}
        </Text>
      )}
    </>
  );
}
