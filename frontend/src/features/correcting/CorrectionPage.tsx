import { ActionIcon, Group, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconArrowLeft } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { Link, useNavigate, useParams } from "react-router";

import { Corrector } from "./Corrector";
import { useLocale } from "./strings";
import { textQuery } from "./useCorrection";

/** Apart from the editor, since a text is corrected whoever has it and however far it is. */
export function CorrectionPage() {
  const { t } = useLocale();
  const id = Number(useParams().id);
  const navigate = useNavigate();
  const { data } = useQuery(textQuery(id));
  useDocumentTitle(t("common.pageTitle", { page: t("page.title") }));
  return (
    <div className="correction-page">
      <Group px="md" py={8} gap="sm" wrap="nowrap" bg="white">
        <ActionIcon
          component={Link}
          to={`/items/${id}`}
          variant="subtle"
          color="gray"
          c="dark"
          aria-label={t("page.back")}
          title={t("page.back")}
        >
          <IconArrowLeft size={18} />
        </ActionIcon>
        <Title order={1} size="h5" lineClamp={1}>
          {data ? t("page.heading", { title: data.title }) : t("page.title")}
        </Title>
      </Group>
      <Corrector key={id} id={id} onSaved={() => navigate(`/items/${id}`, { replace: true })} />
    </div>
  );
}
