import { Badge, NavLink, Text } from "@mantine/core";

import { useLocale } from "./strings";
import type { FilePreview } from "./types";

interface Props {
  files: FilePreview[];
  hasMore: boolean;
  shown: number;
  onShow: (at: number) => void;
}

export function FileList({ files, hasMore, shown, onShow }: Props) {
  const { t } = useLocale();
  return (
    <nav aria-label={t("preview.files")}>
      {files.map(({ name, counts }, at) => {
        const state = counts.refused
          ? counts.read
            ? "partly"
            : "unread"
          : counts.unsure > 0 && "unsure";
        return (
          <NavLink
            key={at}
            component="button"
            className="user-text"
            label={name}
            active={at === shown}
            onClick={() => onShow(at)}
            rightSection={
              state && (
                <Badge variant="light" color={state === "unread" ? "red" : "orange"} tt="none">
                  {t(`preview.${state}`)}
                </Badge>
              )
            }
          />
        );
      })}
      {hasMore && (
        <Text size="xs" c="dimmed" p="sm">
          {t("preview.moreFiles")}
        </Text>
      )}
    </nav>
  );
}
