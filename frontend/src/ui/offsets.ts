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
