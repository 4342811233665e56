import { Button, Modal, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { api, unwrap } from "../api/client";
import { useLocale } from "../i18n";

export function NewProject(props: { opened: boolean; onClose: () => void }) {
  const { t } = useLocale();
  const navigate = useNavigate();
  const [name, setName] = useState("");
  const create = useMutation({
    mutationFn: () => unwrap(api.POST("/api/projects/", { body: { name } })),
    onSuccess: (project) => navigate(`/projects/${project.id}/import`),
  });
  return (
    <Modal
      {...props}
      title={t("projects.new")}
      closeButtonProps={{ "aria-label": t("common.close") }}
    >
      <form
        onSubmit={(event) => {
          event.preventDefault();
          create.mutate();
        }}
      >
        <Stack>
          <TextInput
            label={t("projects.name")}
            value={name}
            onChange={(event) => setName(event.target.value)}
            error={create.error?.message}
            maxLength={100}
            data-autofocus
          />
          <Button type="submit" disabled={!name.trim()} loading={create.isPending}>
            {t("projects.create")}
          </Button>
        </Stack>
      </form>
    </Modal>
  );
}
