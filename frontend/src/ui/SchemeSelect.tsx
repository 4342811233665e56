import { NativeSelect } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useRef } from "react";

import { api, unwrap } from "../api/client";
import type { ProjectKind, Scheme } from "../api/types";
import { offeredSchemesQuery } from "../api/useScheme";
import { useLocale } from "../i18n";

const BUILT_IN = ["mcdtb", "gcdt", "arguments", "heads", "blank"] as const;
const [FROM_FILE, READ] = ["from a file", "read"];

interface Props {
  kind: ProjectKind;
  label: string;
  /** The name of choosing none. */
  nothing: string;
  value?: Scheme;
  onChange: (scheme?: Scheme) => void;
}

/** One of the schemes that come with Wenmai, or the one in a file. */
export function SchemeSelect({ kind, label, nothing, value, onChange }: Props) {
  const { t } = useLocale();
  const picker = useRef<HTMLInputElement>(null);
  const { data: offered = [] } = useQuery(offeredSchemesQuery(kind));
  const read = useMutation({
    mutationFn(file: File) {
      const body = new FormData();
      body.append("kind", kind);
      body.append("file", file);
      return unwrap(api.POST("/api/schemes/read/", { body: body as never }));
    },
    onSuccess: (scheme) => onChange(scheme),
  });
  const isRead = value && !offered.includes(value);
  function choose(name: string) {
    read.reset();
    if (name === FROM_FILE) picker.current?.click();
    else onChange(offered.find((scheme) => scheme.name === name));
  }
  return (
    <>
      <NativeSelect
        label={label}
        value={isRead ? READ : (value?.name ?? "")}
        onChange={(event) => choose(event.target.value)}
        error={read.error?.message}
        data={[
          { value: "", label: nothing },
          ...offered.map(({ name, labels: { length: count } }) => {
            const known = BUILT_IN.find((one) => one === name);
            return { value: name, label: known ? t(`schemes.${known}`, { count }) : name };
          }),
          ...(isRead ? [{ value: READ, label: `${value.name} (${value.labels.length})` }] : []),
          { value: FROM_FILE, label: t("schemes.file") },
        ]}
      />
      <input
        ref={picker}
        type="file"
        hidden
        accept=".rs3,.rs4,.rel,.json"
        onChange={({ target }) => {
          if (target.files?.length) read.mutate(target.files[0]);
          target.value = "";
        }}
      />
    </>
  );
}
