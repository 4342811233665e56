import { articles } from "./articles";
import { general } from "./general";
import { judgments } from "./judgments";
import { relations } from "./relations";

export const en = { ...general, ...articles, ...judgments, relations };
