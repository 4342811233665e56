import { Button } from "@mantine/core";

import { ApiError } from "../api/errors";
import { Notice } from "../features/editor/SaveNotice";
import { ActionButton } from "../features/editor/ShortcutButton";
import { useActions } from "../ui/actions";
import { Toast } from "../ui/Toast";
import { usePinText } from "./PinList";
import { useLocale } from "./strings";
import { same, show } from "./tree/spans";
import type { Span } from "./types";
import type { Tree } from "./useTree";

const NAMED = 3; // pins

interface Props {
  tree: Tree;
  selected?: Span;
  onShow: (span: Span) => void;
}

/** What the last edit did, beyond what the person asked of it. */
export function EditNotice({ tree, selected, onShow }: Props) {
  const { t, isChinese } = useLocale();
  const describe = usePinText();
  const { elsewhere, merged, error } = tree;
  const count = tree.displaced.length - NAMED;
  const named = tree.displaced.slice(0, NAMED).map(describe);
  const pins = [...named, ...(count > 0 ? [t("pins.others", { count })] : [])].join(
    isChinese ? "；" : "; ",
  );
  const at = elsewhere.findIndex((span) => selected && same(span, selected));
  const next = {
    name: t("actions.elsewhere"),
    keys: "shift+d",
    run: elsewhere.length ? () => onShow(elsewhere[(at + 1) % elsewhere.length]) : undefined,
  };
  useActions(t("actions.groups.select"), [next], { order: 1.5 });
  const news = [
    merged ? t("tree.merged", { span: show(merged) }) : pins && t("pins.displaced", { pins }),
    next.run && t("tree.elsewhere", { count: elsewhere.length }),
  ].filter(Boolean);
  // Whether the server can be reached is for the saver to say, which sees it come back.
  const reason = error instanceof ApiError && error.isUnanswered ? "" : error?.message;
  return (
    <>
      {news.length > 0 && (
        <Toast key={`${tree.editNumber} ${at}`}>
          {news.join(isChinese ? "" : " ")}
          {next.run && (
            <ActionButton action={next} size="compact-xs" repeats>
              {at < 0 || elsewhere.length < 2
                ? t("tree.show")
                : t("tree.showNext", { number: at + 1, total: elsewhere.length })}
            </ActionButton>
          )}
        </Toast>
      )}
      {error && (
        <Notice color="orange" text={t("tree.byHand", { reason })}>
          <Button size="xs" variant="default" onClick={tree.retry}>
            {t("common.retry")}
          </Button>
        </Notice>
      )}
    </>
  );
}
