import { describe, expect, test } from "vitest";

import {
  asAccepted,
  awaitsDraft,
  carry,
  follow,
  removeArgument,
  setArgument,
  withDraft,
} from "./arguments";
import { doubtsIn, nextDoubt } from "./doubts";
import type { Row } from "./rows";
import type { Argument, Unit } from "./types";

// 张某盗走手机，李某收购，卖给王某。
const ZHANG: Argument = { role: "agent", span: [0, 2] };
const PHONE: Argument = { role: "patient", span: [4, 6] };
const LI: Argument = { role: "agent", span: [7, 9] };
const drafted = (one: Argument, confidence = 0.9) => ({ ...one, confidence });
const stole: Unit = {
  start: 0,
  end: 7,
  head: [2, 4],
  arguments: [ZHANG, PHONE].map((one) => drafted(one)),
};
const bought: Unit = { start: 7, end: 12, head: [9, 11], arguments: [LI] };
const sold: Unit = { start: 12, end: 17, head: [12, 14], arguments: [] };

describe("words that are given a role", () => {
  test("replace the model's draft of that role, or stand beside it", () => {
    expect(setArgument(stole, "agent", LI.span)?.arguments).toEqual([drafted(PHONE), LI]);
    expect(setArgument(stole, "agent", LI.span, { beside: true })?.arguments).toEqual([
      ZHANG,
      drafted(PHONE),
      LI,
    ]);
  });

  test("stand beside a person's own, and replace what they overlap", () => {
    expect(setArgument(bought, "agent", ZHANG.span)?.arguments).toEqual([ZHANG, LI]);
    expect(setArgument(bought, "time", [6, 8])?.arguments).toEqual([
      { role: "time", span: [6, 8] },
    ]);
  });

  test("cannot hold the head", () => {
    expect(setArgument(stole, "agent", [0, 3])).toBeUndefined();
  });
});

test("the last agent is carried over, and then the one before it", () => {
  const once = carry([stole, bought, sold], 2, "agent") as Unit;
  expect(once.arguments).toEqual([LI]);
  expect(carry([stole, bought, once], 2, "agent")?.arguments).toEqual([ZHANG]);
  expect(carry([stole, bought, sold], 0, "agent")).toBeUndefined();
});

test("a moved head is drafted again, and what the person set or removed stays so", () => {
  const set = setArgument(stole, "agent", LI.span) as Unit;
  const edited = { ...removeArgument(set, set.arguments?.[0] as Argument), event: "Theft" };
  const [moved, other] = follow([edited, bought], [{ start: 0, end: 7, head: [2, 3] }, bought]);
  expect([awaitsDraft(moved), awaitsDraft(other)]).toEqual([true, false]);
  const place = drafted({ role: "place", span: [3, 4] });
  const after = withDraft(moved, [drafted(ZHANG), place, drafted(PHONE)]);
  expect([after.arguments, after.event, awaitsDraft(after)]).toEqual([[place, LI], "Theft", false]);
});

test("a head that moves onto an argument displaces it, and an added head starts with none", () => {
  const [moved] = follow([stole], [{ start: 0, end: 7, head: [4, 6] }]);
  expect(moved.arguments).toEqual([drafted(ZHANG)]);
  const added = { start: 4, end: 7, head: [4, 6] };
  expect(follow([stole], [{ ...stole, end: 4 }, added])[1]).toEqual(added);
});

test("accepting says that a head has no arguments only if someone looked", () => {
  const bare = { start: 0, end: 7, head: [2, 4] };
  expect(asAccepted([bare])).toEqual([bare]);
  expect(asAccepted([bare], { isChecked: true })).toEqual([{ ...bare, arguments: [] }]);
  expect(asAccepted([stole])[0].arguments).toEqual([ZHANG, PHONE]);
});

test("only the least sure fifth is marked, the likeliest to be wrong first", () => {
  const rows = [0.7, 0.6, 0.3, 0.75, 0.5, 0.99, 0.99, 0.99, 0.99, 0.99].map((confidence, at) => {
    const unit = { ...stole, arguments: [drafted(ZHANG, at ? 0.95 : 0.4)] };
    const text = "张某盗走手机。";
    return { text, units: [unit], predicted: [{ ...unit, confidence }], accepted: false } as Row;
  });
  const doubts = doubtsIn(rows);
  expect(doubts.places).toEqual([
    { sentence: 2, unit: 0 },
    { sentence: 0, unit: 0, argument: ZHANG.span },
    { sentence: 4, unit: 0 },
  ]);
  expect(nextDoubt(doubts, doubts.places[2])).toEqual(doubts.places[0]);
  expect(doubtsIn(rows.with(2, { ...rows[2], accepted: true })).places).toHaveLength(2);
});
