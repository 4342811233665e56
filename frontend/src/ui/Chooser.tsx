import "./chooser.css";

import { Combobox, TextInput, useCombobox } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { type ComponentProps, type ReactNode, useEffectEvent, useEffect } from "react";

import { useLocale } from "../i18n";

export interface Choice {
  id: string;
  /** Neighbours with the same group stand under one heading. */
  group?: string;
  content: ReactNode;
  /** Absent if it cannot be chosen now. */
  run?: () => void;
}

interface Props extends Pick<
  ComponentProps<"input">,
  "ref" | "autoFocus" | "onKeyDown" | "onBlur"
> {
  label: string;
  search: string;
  onSearch: (search: string) => void;
  /** Those that match the search, the best first. */
  choices: Choice[];
}

/** Whether each word of a search is somewhere in the text. */
export const matches = (text: string, search: string) =>
  search
    .toLowerCase()
    .split(/\s+/)
    .every((word) => text.toLowerCase().includes(word));

/** A list that typing narrows. The arrows go through it, and Enter chooses. */
export function Chooser({ label, search, onSearch, choices, ...input }: Props) {
  const { t } = useLocale();
  const store = useCombobox({ opened: true });
  const selectFirst = useEffectEvent(() => void store.selectFirstOption());
  useEffect(() => selectFirst(), [search]);
  const option = ({ id, content, run }: Choice) => (
    <Combobox.Option key={id} value={id} disabled={!run} aria-disabled={!run}>
      {content}
    </Combobox.Option>
  );
  const starts = [...choices.keys()].filter(
    (at) => !at || choices[at].group !== choices[at - 1].group,
  );
  return (
    <div className="chooser">
      <Combobox
        store={store}
        onOptionSubmit={(id) => choices.find((one) => one.id === id)?.run?.()}
      >
        <Combobox.EventsTarget withExpandedAttribute>
          <TextInput
            aria-label={label}
            placeholder={label}
            leftSection={<IconSearch size={16} />}
            value={search}
            onChange={(event) => onSearch(event.target.value)}
            data-autofocus={input.autoFocus || undefined}
            {...input}
          />
        </Combobox.EventsTarget>
        <Combobox.Options aria-label={label} tabIndex={0} hidden={!choices.length}>
          {starts.map((start, at) => {
            const options = choices.slice(start, starts[at + 1]).map(option);
            const { group } = choices[start];
            return group ? (
              <Combobox.Group key={at} label={group}>
                {options}
              </Combobox.Group>
            ) : (
              options
            );
          })}
        </Combobox.Options>
        {!choices.length && <Combobox.Empty>{t("common.noMatch")}</Combobox.Empty>}
      </Combobox>
    </div>
  );
}
