import { ApiError } from "../../api/errors";
import type { Work } from "../../api/types";
import type { Revision, Save } from "./types";

const FIRST_LIMIT_MS = 10_000;
const LAST_LIMIT_MS = 80_000;

export interface Requests {
  send: (save: Save, signal: AbortSignal) => Promise<Revision>;
  look: (signal: AbortSignal) => Promise<Work>;
}

export type Delivery =
  | { outcome: "stored"; revision: Revision }
  /** With the server's words, if it gave any. */
  | { outcome: "unanswered"; reason?: string }
  /** What a refusal means depends on how the item stands, so that is asked too. */
  | { outcome: "refused"; refusal: ApiError; theirs: Work | ApiError };

/** Whether the server said no, so that asking again would not help. */
export const isRefusal = (error: unknown): error is ApiError =>
  error instanceof ApiError && error.isRefusal && error.status !== 408 && error.status !== 429;

/** A saver's requests. Each ends within a time limit, and none throws. */
export class Transport {
  private limit = FIRST_LIMIT_MS;

  constructor(private readonly requests: Requests) {}

  look(): Promise<Work | Error> {
    return this.ask(this.requests.look);
  }

  async deliver(save: Save): Promise<Delivery> {
    const answer = await this.ask((signal) => this.requests.send(save, signal));
    if (!(answer instanceof Error)) return { outcome: "stored", revision: answer };
    if (!isRefusal(answer)) return unanswered(answer);
    const theirs = await this.look();
    if (theirs instanceof Error && !isRefusal(theirs)) return unanswered(theirs);
    return { outcome: "refused", refusal: answer, theirs };
  }

  /** Gives up on a request that hangs. The next gets longer, in case the network is only slow. */
  private ask<T>(request: (signal: AbortSignal) => Promise<T>): Promise<T | Error> {
    const controller = new AbortController();
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        this.limit = Math.min(2 * this.limit, LAST_LIMIT_MS);
        resolve(new Error("No answer came."));
        controller.abort();
      }, this.limit);
      request(controller.signal)
        .then(resolve, resolve)
        .finally(() => clearTimeout(timer));
    });
  }
}

const unanswered = (error: Error): Delivery => ({
  outcome: "unanswered",
  reason: error instanceof ApiError && error.status > 0 ? error.message : undefined,
});
