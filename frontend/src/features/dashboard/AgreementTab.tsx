import { Text } from "@mantine/core";

import type { Project } from "../../api/types";
import { Empty } from "../../ui/Empty";
import { Panel } from "../../ui/Panel";
import { AgreementTable } from "./AgreementTable";
import { ConfusionMatrix } from "./ConfusionMatrix";
import { Csv } from "./Csv";
import { Grouped, type Shown } from "./Grouped";
import { useLocale } from "./strings";
import type { Agreement } from "./types";

export function AgreementTab({ project }: { project: Project }) {
  return <Grouped project={project}>{(shown) => <Agreements {...shown} />}</Grouped>;
}

function Agreements({ project, grouping, figures: { agreement, with_model } }: Shown) {
  const { t } = useLocale();
  const between: [string, Agreement][] = [
    [t("dashboard.everyone"), agreement.overall],
    ...agreement.pairs.map((pair): [string, Agreement] => [
      pair.people.join(" – "),
      pair.agreement,
    ]),
  ];
  const sway: [string, Agreement][] = [
    [t("dashboard.sway.shown"), agreement.shown],
    [t("dashboard.sway.blind"), agreement.blind],
    [t("dashboard.sway.modelShown"), with_model.shown],
    [t("dashboard.sway.modelBlind"), with_model.blind],
  ];
  return (
    <>
      <Panel
        title={t("dashboard.agreement")}
        hint={t("dashboard.agreementHint")}
        action={<Csv {...{ project, grouping }} name="agreement" />}
      >
        {agreement.overall.items > 0 ? (
          <AgreementTable project={project} rows={between} />
        ) : (
          <Empty>{t("dashboard.noAgreement")}</Empty>
        )}
        {Object.values(agreement.left_out).some(Boolean) && (
          <Text size="sm">{t("dashboard.pairsLeftOut", { ...agreement.left_out })}</Text>
        )}
      </Panel>
      {agreement.overall.items > 0 && <ConfusionMatrix project={project} rows={between} />}
      {sway.some(([, { items }]) => items > 0) && (
        <Panel title={t("dashboard.sway.title")} hint={t("dashboard.sway.hint")}>
          <AgreementTable project={project} rows={sway} />
        </Panel>
      )}
    </>
  );
}
