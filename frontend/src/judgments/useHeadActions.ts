import type { SchemeLabel } from "../api/types";
import { type Action, useActions } from "../ui/actions";
import { slice } from "../ui/offsets";
import { cutsIn } from "./edits";
import { useLocale } from "./strings";
import type { JudgmentWork } from "./types";
import type { Heads } from "./useHeads";
import type { Selecting } from "./useSelecting";

export type HeadActions = ReturnType<typeof useHeadActions>;

interface Options {
  /** Opens the list of event types. */
  chooseEvent: () => void;
}

/** Everything that can be done in the heads editor, by name and key. */
export function useHeadActions(
  work: JudgmentWork,
  heads: Heads,
  selecting: Selecting,
  { chooseEvent }: Options,
) {
  const { t, say } = useLocale();
  const { row, unit, place } = heads;
  const { labels, roles = [], events = [] } = row.scheme;
  const { offered } = selecting;
  const argument = offered ? undefined : heads.argument;
  const span = offered?.span ?? argument?.span;
  const keyOf = ({ key }: SchemeLabel) => key?.toLowerCase();
  const isRoleKey = (key: string) => roles.some((role) => keyOf(role) === key);
  /** While words are selected, a role's key is the role's. */
  const action = (name: string, keys?: string, run?: () => void): Action => ({
    name,
    keys: span && keys && isRoleKey(keys) ? undefined : keys,
    run,
  });
  const using = (run?: () => void) =>
    run &&
    (() => {
      selecting.forget();
      run();
    });

  const onward = work.next_item === null ? "back" : "openNext";
  const accept = action(
    t(`heads.${heads.isDone ? onward : heads.isLast ? "acceptLast" : "accept"}`),
    "enter",
    using(heads.accept),
  );
  // A role's key that was pressed once too often must not submit the judgment.
  const acceptRest = action(t("actions.acceptRest"), isRoleKey("a") ? "" : "a", heads.acceptRest);
  const toDoubt = action(t("actions.doubt"), "d", using(heads.toDoubt));
  const moves = [
    action(t("actions.previousUnit"), "arrowleft", heads.toUnit(-1)),
    action(t("actions.nextUnit"), "arrowright", heads.toUnit(1)),
    action(t("actions.previousSentence"), "arrowup", heads.toSentence(-1)),
    action(t("actions.nextSentence"), "arrowdown", heads.toSentence(1)),
  ];

  const give = roles.map((role) => ({
    label: role,
    name: say(role.names),
    keys: keyOf(role),
    run: span && using(heads.setArgument(role.name, span, offered?.isExtra ?? true)),
  }));
  const carry =
    roles[0] && action(t("actions.carry", { role: say(roles[0].names) }), "c", using(heads.carry));
  const removeArgument = action(
    t("actions.removeArgument"),
    "delete backspace",
    argument && heads.removeArgument,
  );
  const draft = action(t("actions.draft"), undefined, heads.reopen);
  const unselect = action(
    t("actions.unselect"),
    "escape",
    span && using(() => heads.go({ ...place, argument: undefined })),
  );

  const mark = offered && heads.mark(offered.sentence, offered.span, offered);
  const take = action(t(offered?.isExtra ? "actions.add" : "actions.take"), "h", using(mark));
  const picks = heads.choices.map(({ span: [start, end] }, at) =>
    action(
      t("actions.pick", { words: slice(row.text, start, end) }),
      `${at + 1}`,
      using(heads.pick([start, end])),
    ),
  );
  const moveEdge = argument ? heads.moveArgumentEdge : heads.moveEdge;
  const edges = [
    action(t("actions.startLeft"), "[", offered ? undefined : moveEdge(0, -1)),
    action(t("actions.startRight"), "]", offered ? undefined : moveEdge(0, 1)),
    action(t("actions.endLeft"), "shift+arrowleft", offered ? undefined : moveEdge(1, -1)),
    action(t("actions.endRight"), "shift+arrowright", offered ? undefined : moveEdge(1, 1)),
  ];
  const following =
    labels[(labels.findIndex(({ name }) => name === unit?.pattern) + 1) % labels.length];
  const nextPattern = action(t("actions.pattern"), "p", heads.setPattern(following.name));
  const patterns = labels.map((label) => ({
    label,
    ...action(say(label.names), keyOf(label), heads.setPattern(label.name)),
  }));
  const event = action(t("actions.event"), "e", unit?.head ? chooseEvent : undefined);

  const cuts = unit && heads.canSplit ? cutsIn(row, unit) : [];
  const units = [
    action(t("actions.split"), "s", heads.split),
    ...(cuts.length > 1 ? cuts : []).map((cut) =>
      action(
        t("actions.splitBefore", { words: slice(row.text, cut, cut + 4) }),
        undefined,
        heads.splitAt(cut),
      ),
    ),
    action(t("actions.mergeBack"), "shift+m", heads.merge(-1)),
    action(t("actions.mergeOn"), "m", heads.merge(1)),
    action(t("actions.remove"), "delete backspace", span ? undefined : heads.removeHead),
    action(t(unit ? "actions.noHead" : "actions.hasHead"), "n", heads.toggleNoHead),
    action(t("common.usePrediction"), undefined, heads.restore),
  ];

  const subject = `${place.sentence}.${heads.isDone}.${Boolean(span)}`;
  useActions(t("groups.go"), [accept, acceptRest, toDoubt, ...moves, unselect], { subject });
  useActions(
    t("groups.arguments"),
    roles.length
      ? [
          ...give,
          carry,
          action(t("actions.previousArgument"), ",", using(heads.toArgument(-1))),
          action(t("actions.nextArgument"), ".", using(heads.toArgument(1))),
          removeArgument,
          draft,
        ]
      : [],
    { order: 1 },
  );
  useActions(t("heads.head"), [take, ...picks, ...edges], { order: 2 });
  useActions(t("heads.units"), units, { order: 3 });
  useActions(t("heads.pattern"), [nextPattern, ...patterns], { order: 4 });
  useActions(
    t("heads.event"),
    [
      events.length > 0 && event,
      ...events.map((one) => action(say(one.names), keyOf(one), heads.setEvent(one.name))),
    ],
    { order: 5 },
  );
  return {
    ...{ accept, toDoubt, give, carry, removeArgument, draft, unselect },
    ...{ take, picks, edges, patterns, event, units },
  };
}
