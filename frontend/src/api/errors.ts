/** A request that failed. `status` is 0 if no answer came. */
export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }

  /** Whether the server understood the request and said no, so that repeating it is useless. */
  get isRefusal(): boolean {
    return this.status >= 400 && this.status < 500;
  }
}
