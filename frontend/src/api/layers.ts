// A scheme's three lists: relations or patterns, and a head's roles and event types.
import type { Scheme, SchemeLabel } from "./types";

export const LAYERS = ["labels", "roles", "events"] as const;
export type Layer = (typeof LAYERS)[number];
type Lists = Pick<Scheme, Layer>;

export const allLabels = (scheme: Lists): SchemeLabel[] =>
  LAYERS.flatMap((layer) => scheme[layer] ?? []);

export const labelNamed = (scheme: Lists, name?: string) =>
  allLabels(scheme).find((label) => label.name === name);

export const layerOf = (scheme: Lists, name?: string): Layer | undefined =>
  LAYERS.find((layer) => scheme[layer]?.some((label) => label.name === name));
