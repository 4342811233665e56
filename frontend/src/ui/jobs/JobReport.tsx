import { Badge, ScrollArea, Table, Text } from "@mantine/core";

import type { Job } from "../../api/types";
import { useLocale } from "./strings";

// The worst first, which is also the order of the notes.
const COLORS = {
  refused: "red",
  failed: "red",
  disputed: "orange",
  incomplete: "gray",
  duplicate: "gray",
  imported: "jade",
  predicted: "jade",
  exported: "jade",
  held_out: "gray",
  trained: "jade",
};
const OUTCOMES = Object.keys(COLORS) as (keyof typeof COLORS)[];

export function JobReport({ report }: { report: NonNullable<Job["report"]> }) {
  const { t, say } = useLocale();
  const outcomes = OUTCOMES.filter((outcome) => report.counts[outcome]);
  return (
    <>
      <Text size="sm">
        {outcomes
          .map((outcome) => `${t(`jobs.outcome.${outcome}`)} ${report.counts[outcome]}`)
          .reverse()
          .join(" · ")}
      </Text>
      {report.notes.length > 0 && (
        <ScrollArea.Autosize mah={280} type="auto">
          <Table layout="fixed" horizontalSpacing={0}>
            <Table.Tbody>
              {outcomes.flatMap((outcome) =>
                report.notes
                  .filter((note) => note.status === outcome)
                  .map((note, at) => (
                    <Table.Tr key={outcome + at} className="user-text">
                      <Table.Td w={110}>
                        <Badge variant="light" color={COLORS[outcome]} tt="none">
                          {t(`jobs.outcome.${outcome}`)}
                        </Badge>
                      </Table.Td>
                      <Table.Td w="25%" pr="md">
                        {note.source}
                      </Table.Td>
                      <Table.Td>{say(note.message)}</Table.Td>
                    </Table.Tr>
                  )),
              )}
            </Table.Tbody>
          </Table>
        </ScrollArea.Autosize>
      )}
    </>
  );
}
