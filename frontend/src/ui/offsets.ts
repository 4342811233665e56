/** The edge at which the browser's UTF-16 positions become the code points that are stored. */

export const characters = (text: string): string[] => Array.from(text);

export const slice = (text: string, start: number, end?: number): string =>
  characters(text).slice(start, end).join("");

/** How many characters of an element's text stand before a position in the page. */
export function offsetIn(element: Element, node: Node, offset: number): number {
  const before = document.createRange();
  before.setStart(element, 0);
  before.setEnd(node, offset);
  return Math.min(characters(before.toString()).length, characters(element.textContent).length);
}

/** Selects the characters of an element's text between two offsets. */
export function selectIn(element: Element, [start, end]: number[]): void {
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  let passed = 0;
  for (let node; (node = walker.nextNode());) {
    const text = node.textContent ?? "";
    const reached = passed + characters(text).length;
    const units = (offset: number) => slice(text, 0, offset - passed).length;
    if (passed <= start && start < reached) range.setStart(node, units(start));
    if (passed < end && end <= reached) range.setEnd(node, units(end));
    passed = reached;
  }
  getSelection()?.removeAllRanges();
  getSelection()?.addRange(range);
}
