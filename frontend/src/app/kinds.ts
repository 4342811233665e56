import { articles } from "../articles/kind";
import { judgments } from "../judgments/kind";
import type { Kind } from "../ui/kind";

/** Every kind of item. The first is the default for a new project. */
export const KINDS: Kind[] = [articles, judgments];
