import type { en } from "../en";
import { articles } from "./articles";
import { general } from "./general";
import { judgments } from "./judgments";
import { models } from "./models";
import { relations } from "./relations";
import { system } from "./system";
import { teams } from "./teams";

/** Every English string, less the singular forms that Chinese has no use for. */
type Translation<T> = {
  [Key in keyof T as Key extends `${string}_one` ? never : Key]: T[Key] extends string
    ? string
    : Translation<T[Key]>;
};

export const zh: Translation<typeof en> = {
  ...general,
  ...articles,
  ...judgments,
  ...teams,
  ...models,
  relations,
  system,
};
