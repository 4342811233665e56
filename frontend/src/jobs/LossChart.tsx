import type { Job, ProjectKind } from "../api/types";
import { useLocale } from "../i18n";

const [LEFT, RIGHT, TOP, BOTTOM] = [44, 550, 10, 130];

export function LossChart({ job, kind }: { job: Job; kind: ProjectKind }) {
  const { t } = useLocale();
  const { losses } = job;
  const epochs = Math.max(job.total, losses.length, 2);
  const highest = Math.max(...losses, 0.01);
  const x = (epoch: number) => LEFT + ((epoch - 1) / (epochs - 1)) * (RIGHT - LEFT);
  const y = (loss: number) => BOTTOM - (loss / highest) * (BOTTOM - TOP);
  const last = losses[losses.length - 1];
  const caption = t(`kinds.${kind}.loss`, { first: losses[0].toFixed(2), last: last.toFixed(2) });
  return (
    <figure style={{ margin: 0, maxWidth: 560, fontSize: 13 }}>
      <figcaption>{caption}</figcaption>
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
          {t("models.epoch", { number: 1 })}
        </text>
        <text x={RIGHT} y={BOTTOM + 17} textAnchor="end">
          {t("models.epoch", { number: epochs })}
        </text>
        <g color="var(--mantine-primary-color-filled)">
          <polyline
            points={losses.map((loss, at) => `${x(at + 1)},${y(loss)}`).join(" ")}
            fill="none"
            stroke="currentColor"
            strokeWidth={2}
            strokeLinejoin="round"
          />
          <circle cx={x(losses.length)} cy={y(last)} r={3.5} fill="currentColor" />
        </g>
      </svg>
    </figure>
  );
}
