import { Anchor, Table, Text } from "@mantine/core";

import type { Schemas } from "../../api/types";
import { useLocale } from "./strings";
import { duration } from "./time";

type Statement = Schemas["Statement"];

const scrolling = (name: string) =>
  ({ minWidth: 560, type: "native", tabIndex: 0, role: "group", "aria-label": name }) as const;

const figures = (Cell: typeof Table.Td | typeof Table.Th, cells: (string | number)[]) =>
  cells.map((cell, at) => (
    <Cell key={at} ta="right" style={{ whiteSpace: "nowrap" }}>
      {cell}
    </Cell>
  ));

interface TotalsProps {
  statements: Statement[];
  sizeName: string;
  onChoose?: (person: number) => void;
}

export function Totals({ statements, sizeName, onChoose }: TotalsProps) {
  const { t } = useLocale();
  return (
    <Table.ScrollContainer {...scrolling(t("statement.person"))}>
      <Table tabularNums>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t("statement.person")}</Table.Th>
            {figures(Table.Th, [
              t("statement.texts"),
              sizeName,
              t("statement.reviews"),
              t("statement.time"),
              t("statement.sendBacks"),
            ])}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {statements.map(({ user, username, texts, size, reviews, seconds, send_backs }) => (
            <Table.Tr key={user}>
              <Table.Td className="user-text">
                {onChoose ? (
                  <Anchor component="button" size="sm" ta="left" onClick={() => onChoose(user)}>
                    {username}
                  </Anchor>
                ) : (
                  username
                )}
              </Table.Td>
              {figures(Table.Td, [texts, size, reviews, duration(seconds), send_backs])}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}

export function Lines({ lines, sizeName }: { lines: Statement["lines"]; sizeName: string }) {
  const { t } = useLocale();
  if (lines.length === 0)
    return (
      <Text size="sm" c="dimmed">
        {t("statement.none")}
      </Text>
    );
  return (
    <Table.ScrollContainer {...scrolling(t("statement.texts"))} maxHeight={360}>
      <Table tabularNums stickyHeader>
        <Table.Thead style={{ whiteSpace: "nowrap" }}>
          <Table.Tr>
            <Table.Th>{t("statement.text")}</Table.Th>
            <Table.Th>{t("statement.activity")}</Table.Th>
            {figures(Table.Th, [
              t("statement.submitted"),
              sizeName,
              t("statement.time"),
              t("statement.sendBacks"),
            ])}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {lines.map(({ item, title, activity, submitted, size, seconds, send_backs }) => (
            <Table.Tr key={`${item} ${activity}`}>
              <Table.Td className="user-text">{title}</Table.Td>
              <Table.Td style={{ whiteSpace: "nowrap" }}>
                {t(`statement.activities.${activity}`)}
              </Table.Td>
              {figures(Table.Td, [submitted ?? "—", size, duration(seconds), send_backs])}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Table.ScrollContainer>
  );
}
