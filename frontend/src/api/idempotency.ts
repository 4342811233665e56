import { ApiError } from "./errors";
import { randomId } from "./randomId";

const DOUBLE_CLICK_MS = 500;

/** The keys of one form's creating requests. The server answers a repeated key as it did before. */
export class IdempotencyKeys {
  private unanswered?: { body: string; key: string };
  private isSending = false;
  private begunAt = -Infinity;
  private button?: string;

  /** The key to send this body with, or nothing if this is the second half of a double click. */
  begin(body: unknown, button?: string): string | undefined {
    // A quick server has answered the first click, and the form is reset, before the second comes.
    const isDouble = button === this.button && performance.now() - this.begunAt < DOUBLE_CLICK_MS;
    if (this.isSending || isDouble) return;
    this.button = button;
    this.isSending = true;
    this.begunAt = performance.now();
    const text = JSON.stringify([body]);
    if (this.unanswered?.body !== text) this.unanswered = { body: text, key: randomId() };
    return this.unanswered.key;
  }

  end(error?: unknown): void {
    this.isSending = false;
    if (error) this.begunAt = -Infinity;
    if (!(error instanceof ApiError && error.isUnanswered)) this.unanswered = undefined;
  }
}
