import { useMutation } from "@tanstack/react-query";
import { useState } from "react";

import { IdempotencyKeys } from "./idempotency";

interface Options<Body, Data> {
  /** Makes the request, with these headers. */
  send: (body: Body, headers: { "Idempotency-Key": string }) => Promise<Data>;
  onSuccess?: (data: Data) => unknown;
  /** Which button a body is from, if there are several. A click on another is no double click. */
  buttonOf?: (body: Body) => string;
}

/** A request that creates something once, despite a double click or a retry after a lost answer. */
export function useCreate<Body, Data>({ send, onSuccess, buttonOf }: Options<Body, Data>) {
  const [keys] = useState(() => new IdempotencyKeys());
  const { mutate, data, error, isPending, isSuccess, reset } = useMutation({
    mutationFn: ({ body, key }: { body: Body; key: string }) =>
      send(body, { "Idempotency-Key": key }),
    onSuccess: (created) => onSuccess?.(created),
    onSettled: (_, failure) => keys.end(failure),
  });
  return {
    data,
    error,
    isPending,
    isSuccess,
    reset,
    mutate(body: Body) {
      const key = keys.begin(body, buttonOf?.(body));
      if (key) mutate({ body, key });
    },
  };
}
