/** A request that failed. `status` is 0 if no answer came. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
    /** What is wrong with each of the request's fields. */
    readonly fields: Record<string, unknown> = {},
  ) {
    super(message);
  }

  /** Whether the server may have done what was asked, and only its answer was lost. */
  get isUnanswered(): boolean {
    return [0, 502, 503, 504].includes(this.status); // the last three come from a proxy
  }

  /** Whether the server understood the request and said no, so that repeating it is useless. */
  get isRefusal(): boolean {
    return this.status >= 400 && this.status < 500;
  }
}
