import { characters } from "../../ui/offsets";

const graphemes = new Intl.Segmenter("zh");
const PAUSE = /[，,；;：:、。！？!?…—][\s”’」』）)】]*$/;
const TRAILS = /^[，,；;：:、。！？!?…—”’」』）)】]/;

/**
 * Where a segment can be cut, in code points: between whole characters, with something to read
 * on both sides. A space stays with the words before it. The likely cuts are after punctuation.
 */
export function cutPoints(text: string): { all: number[]; likely: number[] } {
  const [all, likely]: number[][] = [[], []];
  const opening = text.search(/\S/);
  let offset = 0;
  for (const { segment, index } of graphemes.segment(text)) {
    if (index > opening && segment.trim()) {
      all.push(offset);
      const before = text.slice(Math.max(index - 8, 0), index);
      const isInNumber = /\d[,，:：]$/.test(before) && /\d/.test(segment);
      if (PAUSE.test(before) && !TRAILS.test(segment) && !isInNumber) likely.push(offset);
    }
    offset += characters(segment).length;
  }
  return { all, likely };
}
