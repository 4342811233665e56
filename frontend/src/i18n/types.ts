export interface Strings {
  [key: string]: string | Strings;
}

/** Every English string, less the singular forms that Chinese has no use for. */
export type Translation<T> = {
  [Key in keyof T as Key extends `${string}_one` ? never : Key]: T[Key] extends string
    ? string
    : Translation<T[Key]>;
};

type WithoutPlural<Key> = Key extends `${infer Stem}_${"one" | "other"}` ? Stem : Key;

/** The dotted path of each string. */
export type KeyOf<T> = {
  [Key in keyof T & string]: T[Key] extends string ? WithoutPlural<Key> : `${Key}.${KeyOf<T[Key]>}`;
}[keyof T & string];

export type Translate<Key> = (key: Key, values?: object) => string;
