import { Button, Group, NativeSelect, Textarea } from "@mantine/core";
import { type KeyboardEvent, useState } from "react";

import { queryClient } from "../../api/queries";
import type { Schemas } from "../../api/types";
import { useCreate } from "../../api/useCreate";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { Form } from "../../ui/Form";
import { useDraft } from "../../ui/useDraft";
import { useLocale } from "./strings";

type Remark = Schemas["ReplyRequest"];

interface Props {
  item: number;
  /** Tells its unsent text from the item's others. */
  name: string;
  label: string;
  /** What addressing nobody means here. */
  nobody: string;
  people: Schemas["Addressee"][];
  send: (remark: Remark, headers: { "Idempotency-Key": string }) => Promise<unknown>;
  isReply?: boolean;
}

export function Composer({ item, name, label, nobody, people, send, isReply }: Props) {
  const { t } = useLocale();
  const [text = "", setText] = useDraft<string>(`remark.${item}.${name}`);
  const [to, setTo] = useState("");
  const sending = useCreate({
    send: (remark: Remark, headers) => send(remark, headers).then(() => remark.text),
    onSuccess(sent) {
      setText((now) => (now === sent ? undefined : now));
      return queryClient.invalidateQueries({ queryKey: ["threads", item] });
    },
  });
  const submit = () => text.trim() && sending.mutate({ text, to: Number(to) || undefined });
  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") event.currentTarget.blur();
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault(); // or the editor would take it for Submit
    submit();
  }
  return (
    <Form onSubmit={submit} gap={6}>
      <Textarea
        size={isReply ? "xs" : "sm"}
        {...(isReply ? { "aria-label": label, placeholder: label } : { label })}
        value={text}
        onChange={(event) => setText(event.target.value || undefined)}
        onKeyDown={onKeyDown}
        maxLength={2000}
        autosize
        minRows={isReply ? 1 : 2}
      />
      <ErrorAlert error={sending.error} />
      {(text || !isReply) && (
        <Group gap={6} wrap="nowrap">
          <NativeSelect
            size="xs"
            flex={1}
            aria-label={t("talk.to")}
            value={to}
            onChange={(event) => setTo(event.target.value)}
            data={[
              { value: "", label: nobody },
              ...people.map(({ id, username: name }) => ({
                value: `${id}`,
                label: t("talk.toPerson", { name }),
              })),
            ]}
          />
          <Button type="submit" size="xs" disabled={!text.trim()} loading={sending.isPending}>
            {t("talk.send")}
          </Button>
        </Group>
      )}
    </Form>
  );
}
