import type { Project } from "../../api/types";
import { useKind } from "../../ui/kind";
import { FigureTable } from "./FigureTable";
import { useLocale } from "./strings";
import type { Agreement } from "./types";

/** Answers from before the scheme had them were not compared on these. */
const OPTIONAL = ["role", "event"];

/** A label that no shared span has scores 0. With nothing compared there is no score. */
export const scoreOf = ({ scores }: Agreement, measure: string) =>
  (OPTIONAL.includes(measure) ? measure : "span") in scores
    ? (scores[measure] ?? 0).toFixed(1)
    : null;

export function AgreementTable(props: { project: Project; rows: [string, Agreement][] }) {
  const { t } = useLocale();
  const { measures } = useKind(props.project.kind).useLabelNames(props.project.id);
  const labels = measures.slice(1);
  const scored = <Key extends string>(...keys: Key[]) =>
    keys.filter((key) => props.rows.some(([, { scores }]) => key in scores));
  const [cuts, layers] = [scored("segmentation"), scored("topic", "function")];
  return (
    <FigureTable
      heads={[
        t("dashboard.compared"),
        ...cuts.map(() => t("dashboard.segmentation")),
        ...measures.map(({ name }) => name),
        ...layers.map((key) => t(`dashboard.${key}`)),
        ...labels.map(({ name }) => `κ ${name}`),
      ]}
      rows={props.rows.map(([name, found]) => [
        name,
        found.items,
        ...cuts.map((key) => found.scores[key]?.toFixed(1)),
        ...measures.map(({ key }) => scoreOf(found, key)),
        ...layers.map((key) => found.scores[key]?.toFixed(1)),
        ...labels.map(({ key }) => found.kappas[key]?.toFixed(2)),
      ])}
    />
  );
}
