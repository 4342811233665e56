import { Button, Modal, Radio, Stack, TextInput } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useNavigate } from "react-router";

import { api, unwrap } from "../api/client";
import type { ProjectKind } from "../api/types";
import { useLocale } from "../i18n";
import { Form } from "../shell/Form";
import { SplitSwitch } from "./SplitSwitch";

const KINDS = ["articles", "judgments"] as const;

export function NewProject(props: { opened: boolean; onClose: () => void }) {
  const { t } = useLocale();
  const navigate = useNavigate();
  const [name, setName] = useState("");
  const [kind, setKind] = useState<ProjectKind>(KINDS[0]);
  const [isSplit, setSplit] = useState(true);
  const create = useMutation({
    mutationFn: () =>
      unwrap(api.POST("/api/projects/", { body: { name, kind, split_units: isSplit } })),
    onSuccess: (project) => navigate(`/projects/${project.id}/import`),
  });
  return (
    <Modal
      {...props}
      title={t("projects.new")}
      closeButtonProps={{ "aria-label": t("common.close") }}
    >
      <Form onSubmit={create.mutate}>
        <TextInput
          label={t("projects.name")}
          value={name}
          onChange={(event) => setName(event.target.value)}
          error={create.error?.message}
          maxLength={100}
          data-autofocus
        />
        <Radio.Group
          value={kind}
          onChange={(value) => setKind(value as ProjectKind)}
          label={t("projects.kind")}
        >
          <Stack mt="xs" gap="xs">
            {KINDS.map((value) => (
              <Radio
                key={value}
                value={value}
                label={t(`kinds.${value}.name`)}
                description={t(`kinds.${value}.about`)}
              />
            ))}
          </Stack>
        </Radio.Group>
        {kind === "judgments" && <SplitSwitch isOn={isSplit} onChange={setSplit} />}
        <Button type="submit" disabled={!name.trim()} loading={create.isPending}>
          {t("projects.create")}
        </Button>
      </Form>
    </Modal>
  );
}
