import { characters } from "../../ui/offsets";
import type { Article } from "../types";

export type Segment = Record<"paragraph" | "start" | "end", number>;

export function leafTexts({ paragraphs }: Article, segments?: Segment[]): string[] {
  const spelt = paragraphs.map(characters);
  const textOf = ({ paragraph, start, end }: Segment) =>
    spelt[paragraph - 1].slice(start, end).join("");
  return segments?.map(textOf) ?? paragraphs;
}
