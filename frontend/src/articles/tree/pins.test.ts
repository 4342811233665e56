import { expect, test } from "vitest";

import shared from "../../../../tests/cases/pins.json";
import type { Pin } from "../types";
import { holdsIn } from "./pins";

test.each(shared.cases)("$why", ({ pin, holds }) => {
  expect(holdsIn(shared.nodes, pin as Pin)).toBe(holds);
});
