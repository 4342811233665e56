import { Button, Textarea } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { useLocale } from "../i18n";
import { Dialog } from "./Dialog";
import { ErrorAlert } from "./ErrorAlert";
import { Form } from "./Form";

interface Props {
  title: string;
  hint: string;
  /** Absent while something else in the form is missing. */
  send?: (text: string) => Promise<void>;
  onClose: () => void;
  children?: ReactNode;
}

export function CommentDialog({ title, hint, send, onClose, children }: Props) {
  const { t } = useLocale();
  const [text, setText] = useState("");
  const sending = useMutation({ mutationFn: async () => send?.(text), onSuccess: onClose });
  return (
    <Dialog {...{ title, onClose }} size={480} keys={{}}>
      <Form onSubmit={sending.mutate}>
        {children}
        <Textarea
          label={t("common.comment")}
          description={hint}
          value={text}
          onChange={(event) => setText(event.target.value)}
          maxLength={2000}
          rows={4}
          data-autofocus
        />
        <ErrorAlert error={sending.error} />
        <Button type="submit" disabled={!send || !text.trim()} loading={sending.isPending}>
          {title}
        </Button>
      </Form>
    </Dialog>
  );
}
