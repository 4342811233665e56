import "./events.css";

import { type CSSProperties, Fragment } from "react";

import type { SchemeLabel } from "../api/types";
import { slice } from "../ui/offsets";
import { percent } from "../ui/percent";
import type { Doubts } from "./doubts";
import { same } from "./edits";
import type { Place } from "./rows";
import { useLocale } from "./strings";
import type { Unit } from "./types";
import type { Names } from "./useNames";

interface Props {
  sentences: { at: number; text: string; units: Unit[] }[];
  names: Names;
  /** Each sentence stands above its rows. */
  showsText?: boolean;
  current?: Place;
  doubts?: Doubts;
  onPick?: (place: Place) => void;
}

const reveal = (row: HTMLElement | null) => void row?.scrollIntoView({ block: "nearest" });

/** Who did what to whom: a row for each head, and a column for each role that is used. */
export function EventTable({ sentences, names, showsText, current, doubts, onPick }: Props) {
  const { t, say } = useLocale();
  const all = sentences.flatMap(({ units }) => units.flatMap((unit) => unit.arguments ?? []));
  const [first, ...others] = names.scheme.roles ?? [];
  const used = others.filter(({ name }) => all.some(({ role }) => role === name));
  // The head stands second, as the verb of a clause does.
  const columns: (SchemeLabel | undefined)[] = [...(first ? [first] : []), undefined, ...used];
  const nameOf = (column?: SchemeLabel) => (column ? say(column.names) : t("heads.head"));

  function cell(text: string, unit: Unit, place: Place, column?: SchemeLabel) {
    if (!column) {
      return (
        <>
          <b>{unit.head ? slice(text, unit.head[0], unit.head[1]) : "?"}</b>
          {unit.event && <small>{names.nameOf(unit.event)}</small>}
        </>
      );
    }
    const isHere = current?.sentence === place.sentence && current.unit === place.unit;
    return unit.arguments
      ?.filter(({ role }) => role === column.name)
      .map((one) => (
        <span
          key={one.span.join()}
          className="cell"
          title={
            one.confidence === undefined
              ? undefined
              : t("heads.chance", { chance: percent(one.confidence) })
          }
          data-doubtful={doubts?.isArgument(one) || undefined}
          data-selected={(isHere && same(one.span, current.argument ?? null)) || undefined}
          onClick={(event) => {
            event.stopPropagation();
            onPick?.({ ...place, argument: one.span });
          }}
        >
          {slice(text, one.span[0], one.span[1])}
        </span>
      ));
  }
  const tone = (column?: SchemeLabel) => ({ "--role": column?.colour }) as CSSProperties;
  return (
    <table className="events user-text" data-editable={onPick && true}>
      <thead>
        <tr>
          {columns.map((column) => (
            <th key={column?.name ?? ""} scope="col" style={tone(column)}>
              <span className={column && "role-name"}>{nameOf(column)}</span>
            </th>
          ))}
        </tr>
      </thead>
      <tbody lang="zh">
        {sentences.map(({ at: sentence, text, units }) => (
          <Fragment key={sentence}>
            {showsText && (
              <tr className="source" onClick={() => onPick?.({ sentence, unit: 0 })}>
                <td colSpan={columns.length}>
                  {sentence + 1}. {text}
                </td>
              </tr>
            )}
            {units.map((unit, at) => {
              const place = { sentence, unit: at };
              const isCurrent = current?.sentence === sentence && current.unit === at;
              return (
                <tr
                  key={unit.start}
                  aria-current={isCurrent || undefined}
                  ref={isCurrent ? reveal : undefined}
                  onClick={() => onPick?.(place)}
                >
                  {columns.map((column) => (
                    <td
                      key={column?.name ?? ""}
                      className={column ? undefined : "head"}
                      data-name={nameOf(column)}
                      style={tone(column)}
                    >
                      {cell(text, unit, place, column)}
                    </td>
                  ))}
                </tr>
              );
            })}
          </Fragment>
        ))}
      </tbody>
    </table>
  );
}
