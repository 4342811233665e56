import { Button, SimpleGrid, Table, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";

import { api, byId, unwrap } from "../../api/client";
import { refreshProject } from "../../api/queries";
import type { Project, Schemas } from "../../api/types";
import { useSettings } from "../../api/useSettings";
import { ErrorAlert } from "../../ui/ErrorAlert";
import { NumberSetting } from "../../ui/NumberSetting";
import { Panel } from "../../ui/Panel";
import { SettingsForm } from "../../ui/SettingsForm";
import { useLocale } from "./strings";

const NUMBERS = ["pass_percent", "pass_items", "check_percent"] as const;

export function TutorSettings({ project }: { project: Project }) {
  const { t } = useLocale();
  const settings = useSettings(project);
  const { data } = useQuery({
    queryKey: ["projects", project.id, "standings"],
    queryFn: () => unwrap(api.GET("/api/projects/{id}/standings/", byId(project.id))),
  });
  const grant = useMutation({
    mutationFn: (member: number) => unwrap(api.POST("/api/members/{id}/pass/", byId(member))),
    onSuccess: () => refreshProject(project.id),
  });
  const people = data?.people.filter(
    ({ standing, practice, checks }) => standing !== "free" || practice.count || checks.count,
  );
  const figures = ({ count, score, model_score }: Schemas["AttemptFigures"]) =>
    score === null
      ? "–"
      : t("tutor.figures", {
          count,
          score: score.toFixed(1),
          model: model_score?.toFixed(1) ?? "–",
        });
  return (
    <Panel
      title={t("tutor.title")}
      hint={data && t(data.gold ? "tutor.hint" : "tutor.noGold", { count: data.gold })}
    >
      {Boolean(data?.gold || project.pass_percent || project.check_percent) && (
        <SettingsForm settings={settings}>
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            {NUMBERS.map((name) => (
              <NumberSetting
                key={name}
                {...{ settings, name }}
                label={t(`tutor.${name}`)}
                description={t(`tutor.hints.${name}`)}
                inputWrapperOrder={["label", "input", "description", "error"]}
                suffix={name === "check_percent" ? "%" : undefined}
              />
            ))}
          </SimpleGrid>
        </SettingsForm>
      )}
      {Boolean(people?.length) && (
        <Table horizontalSpacing={0}>
          <Table.Thead>
            <Table.Tr>
              {(["person", "practice", "checks", "queue"] as const).map((head) => (
                <Table.Th key={head}>{t(`tutor.heads.${head}`)}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {people?.map(({ member, username, standing, practice, checks }) => (
              <Table.Tr key={member}>
                <Table.Td className="user-text">{username}</Table.Td>
                <Table.Td>{figures(practice)}</Table.Td>
                <Table.Td>{figures(checks)}</Table.Td>
                <Table.Td>
                  <Text span size="sm" mr="sm">
                    {t(`tutor.standings.${standing}`)}
                  </Text>
                  {standing === "held" && (
                    <Button
                      size="compact-xs"
                      variant="default"
                      onClick={() => grant.mutate(member)}
                    >
                      {t("tutor.grant")}
                    </Button>
                  )}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      <ErrorAlert error={grant.error} />
    </Panel>
  );
}
