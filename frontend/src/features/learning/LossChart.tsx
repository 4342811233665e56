import type { Job, Project } from "../../api/types";
import { useKind } from "../../ui/kind";
import { LinePlot } from "../../ui/Plot";
import { useLocale } from "./strings";

const ends = (values: number[]) => ({
  first: values.at(0)?.toFixed(2),
  last: values.at(-1)?.toFixed(2),
});

export function LossChart({ job, project }: { job: Job; project: Project }) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const { losses, held_out_losses: heldOut } = job;
  const series = [
    { name: "loss", label: kind.t("loss", ends(losses)), color: "jade.7" },
    { name: "heldOut", label: t("models.heldOutLoss", ends(heldOut)), color: "orange.7" },
  ];
  return (
    <LinePlot
      h={200}
      maw={560}
      data={losses.map((loss, at) => ({ epoch: at + 1, loss, heldOut: heldOut[at] }))}
      dataKey="epoch"
      series={heldOut.length ? series : series.slice(0, 1)}
      xAxisLabel={t("models.epochs")}
      valueFormatter={(loss) => loss.toFixed(2)}
      withLegend
      withTooltip={false}
    />
  );
}
