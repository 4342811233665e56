import { expect, test } from "vitest";

import { adding, dropping, stretches } from "./passages";

const passages = [
  [2, 5],
  [8, 12],
];

test("an added passage joins those that it meets", () => {
  expect(adding(passages, [5, 9])).toEqual([[2, 12]]);
  expect(adding(passages, [0, 1])).toEqual([[0, 1], ...passages]);
  expect(adding([], [3, 4])).toEqual([[3, 4]]);
});

test("dropping cuts passages at the selection's edges", () => {
  expect(dropping(passages, [4, 20])).toEqual([[2, 4]]);
  expect(dropping(passages, [9, 10]).flat()).toEqual([2, 5, 8, 9, 10, 12]);
});

test("stretches cover their span", () => {
  expect(stretches(passages, [3, 9])).toEqual([
    { start: 3, end: 5, isChosen: true },
    { start: 5, end: 8, isChosen: false },
    { start: 8, end: 9, isChosen: true },
  ]);
});
