const MODIFIERS = ["Shift", "Control", "Meta", "Alt"];

/** Keeps a key that was meant for one item or sentence from acting on the next. Times are in ms. */
export class KeyGuard {
  private last?: string;
  private echoesUntil = 0;
  private heldUntil = 0;

  /** Call on every keydown. A key that differs from the last is always accepted. */
  press(key: string | undefined): void {
    if (!key || MODIFIERS.includes(key) || this.heldUntil === Infinity) return;
    if (key.toLowerCase() !== this.last) this.forget();
    this.last = key.toLowerCase();
  }

  forget(): void {
    this.last = undefined;
    this.echoesUntil = 0;
  }

  /** Something new is drawn. For a while, a repeat of the key that brought it is ignored. */
  show(now: number, duration: number): void {
    this.echoesUntil = Math.max(this.echoesUntil, now + duration);
  }

  /** What is drawn is about to be replaced, so all keys are ignored. */
  hold(): void {
    this.heldUntil = Infinity;
  }

  /** A busy page may get a key late. It is still judged by when it was pressed. */
  release(now: number): void {
    this.heldUntil = now;
  }

  isHeld(at: number): boolean {
    return at < this.heldUntil;
  }

  isEcho(at: number): boolean {
    return at < this.echoesUntil;
  }
}
