import type { Job, Project } from "../../api/types";
import { useKind } from "../kind";
import { useLocale } from "./strings";

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 550, 10, 130];

export function LossChart({ job, project }: { job: Job; project: Project }) {
  const { t } = useLocale();
  const kind = useKind(project.kind);
  const { losses } = job;
  const ends = (values: number[]) => ({
    first: values.at(0)?.toFixed(2),
    last: values.at(-1)?.toFixed(2),
  });
  const heldOut = job.held_out_losses;
  const curves = [
    { label: kind.t("loss", ends(losses)), values: losses, color: "jade", dashes: undefined },
    {
      label: t("jobs.heldOutLoss", ends(heldOut)),
      values: heldOut,
      color: "orange",
      dashes: "5 3",
    },
  ];
  const drawn = curves.filter(({ values }) => values.length);
  const epochs = Math.max(losses.length, 2);
  const highest = Math.max(...losses, ...heldOut, 0.01);
  const x = (epoch: number) => LEFT + ((epoch - 1) / (epochs - 1)) * (RIGHT - LEFT);
  const y = (loss: number) => BOTTOM - (loss / highest) * (BOTTOM - TOP);
  return (
    <figure style={{ margin: 0, maxWidth: 560, fontSize: 13 }}>
      <figcaption style={{ display: "flex", flexWrap: "wrap", columnGap: 24 }}>
        {drawn.map(({ label, color, dashes }) => (
          <span key={color}>
            <svg width={24} height={8} aria-hidden color={`var(--mantine-color-${color}-filled)`}>
              <path d="M0,4h18" stroke="currentColor" strokeWidth={2} strokeDasharray={dashes} />
            </svg>
            {label}
          </span>
        ))}
      </figcaption>
      <svg viewBox="0 0 560 152" aria-hidden fontSize={11} fill="var(--mantine-color-dimmed)">
        {[0, highest / 2, highest].map((loss) => (
          <g key={loss}>
            <line x1={LEFT} x2={RIGHT} y1={y(loss)} y2={y(loss)} stroke="var(--line)" />
            <text x={LEFT - 8} y={y(loss) + 4} textAnchor="end">
              {loss.toFixed(2)}
            </text>
          </g>
        ))}
        <text x={LEFT} y={BOTTOM + 17}>
          {t("jobs.epoch", { number: 1 })}
        </text>
        <text x={RIGHT} y={BOTTOM + 17} textAnchor="end">
          {t("jobs.epoch", { number: epochs })}
        </text>
        {drawn.map(({ values, color, dashes }) => (
          <g key={color} color={`var(--mantine-color-${color}-filled)`}>
            <polyline
              points={values.map((loss, at) => `${x(at + 1)},${y(loss)}`).join(" ")}
              fill="none"
              stroke="currentColor"
              strokeWidth={2}
              strokeDasharray={dashes}
              strokeLinejoin="round"
            />
            <circle
              cx={x(values.length)}
              cy={y(values[values.length - 1])}
              r={3.5}
              fill="currentColor"
            />
          </g>
        ))}
      </svg>
    </figure>
  );
}
