import type { Schemas } from "../../api/types";
import { useLocale } from "./strings";

const [FIRST, LAST] = [1, 2];

/** A node's parts side by side, or a head in its sentence. */
export function CaseText({ finding: { hit, parts, around } }: { finding: Schemas["Finding"] }) {
  const { t } = useLocale();
  if (around) {
    return (
      <p className="case-sentence user-text" lang="zh">
        {around[0]}
        <mark>{hit.keyword}</mark>
        {around[1]}
      </p>
    );
  }
  const isNucleus = (at: number) => hit.nuclearity !== (at ? FIRST : LAST);
  return (
    <div className="case-parts" tabIndex={0}>
      {parts.map(({ span: [first, last], text }, at) => (
        <div key={first} data-nucleus={isNucleus(at) || undefined}>
          <small>
            {first < last ? `${first}–${last}` : first}
            {isNucleus(at) && ` · ${t("audit.nucleus")}`}
          </small>
          <p className="user-text" lang="zh">
            {text}
          </p>
        </div>
      ))}
    </div>
  );
}
