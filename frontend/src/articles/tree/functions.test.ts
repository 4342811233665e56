import { expect, test } from "vitest";

import shared from "../../../../tests/cases/functions.json";
import { node } from "./fixtures";
import { functionsOf, overruling } from "./functions";

test.each(shared.cases)("$why", ({ size, nodes, overruled, functions }) => {
  const found = [...functionsOf({ nodes, functions: overruled }, size).values()];
  expect(Object.fromEntries(found.map((one) => [one.span.join("-"), one.function]))).toEqual(
    functions,
  );
});

test("choosing the derived function again leaves nothing overruled", () => {
  const nodes = [node("1 2")];
  const functions = overruling(functionsOf({ nodes }, 2), [2, 2], "Comment");
  expect(functions).toEqual([{ span: [2, 2], function: "Comment", derived: "Situation" }]);
  expect(overruling(functionsOf({ nodes, functions }, 2), [2, 2], "Situation")).toEqual([]);
});
