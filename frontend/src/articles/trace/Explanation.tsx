import { Group, Text } from "@mantine/core";

import type { Step } from "../../api/types";
import { useLocale } from "../../i18n";
import { percent } from "../../work/percent";
import { show } from "../tree/spans";
import { rejected, taken } from "./replay";

export function Explanation(props: { step?: Step; isEmpty: boolean; version: number }) {
  const { step, isEmpty, version } = props;
  const { t } = useLocale();
  return (
    <>
      {step ? (
        <>
          <MoveCard verdict="taken" step={step} />
          <MoveCard verdict="rejected" step={step} />
          <Text size="sm" c="dimmed">
            {t("trace.how")}
          </Text>
        </>
      ) : (
        <Text size="sm">{t(isEmpty ? "trace.empty" : "trace.done")}</Text>
      )}
      <Text size="xs" c="dimmed">
        {t("trace.origin", { number: version })}
      </Text>
    </>
  );
}

function MoveCard({ verdict, step }: { verdict: "taken" | "rejected"; step: Step }) {
  const { t } = useLocale();
  const move = verdict === "taken" ? taken(step) : rejected(step);
  const [left, right] = move.children.map(show);
  return (
    <section
      className="move"
      aria-label={t(`trace.${verdict}`)}
      data-tone={move.action}
      data-verdict={verdict}
    >
      <Group justify="space-between">
        <Text size="xs" fw={600}>
          {t(`trace.${verdict}`)}
        </Text>
        <Text fw={600}>{percent(move.confidence)}</Text>
      </Group>
      <Text size="sm" c="dark">
        {t(`trace.moves.${move.action}`, { left, right })}
      </Text>
    </section>
  );
}
