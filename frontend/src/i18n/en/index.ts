import { articles } from "./articles";
import { general } from "./general";
import { judgments } from "./judgments";
import { models } from "./models";
import { relations } from "./relations";
import { system } from "./system";
import { teams } from "./teams";

export const en = { ...general, ...articles, ...judgments, ...teams, ...models, relations, system };
