import { Anchor, Button, Group, Menu, Text } from "@mantine/core";
import {
  IconChevronDown,
  IconLanguage,
  IconLogout,
  IconServer,
  IconUser,
} from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { Link, Outlet, useLocation } from "react-router";

import { api, unwrap } from "../api/client";
import { sessionQuery } from "../api/queries";
import { LoginPage } from "../features/accounts/LoginPage";
import { InboxLink } from "../features/talk/Inbox";
import { CHINESE, chooseLanguage } from "../i18n";
import { ErrorAlert } from "../ui/ErrorAlert";
import { Loaded } from "../ui/Loaded";
import { ToastSlot } from "../ui/Toast";
import { useLocale } from "./strings";

const QUIET = { variant: "subtle", color: "gray", c: "dark", size: "compact-sm" };

export function PageLayout() {
  const { t, isChinese } = useLocale();
  const session = useQuery(sessionQuery);
  const user = session.data?.user;
  const { pathname } = useLocation();
  const isByLink = /^\/(join|reset)\//.test(pathname);
  const logOut = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/session/")),
    onSuccess: () => location.assign("/"),
  });
  return (
    <>
      <Group
        component="header"
        className="shell-header"
        px="md"
        justify="space-between"
        gap="0 16px"
      >
        <Anchor component={Link} to="/" underline="never" c="dark">
          <Group gap="xs">
            <img src="/icon.svg" alt="" width={26} height={26} />
            <Text fw={600} className="wide-only">
              文脉 Wenmai
            </Text>
          </Group>
        </Anchor>
        <ToastSlot />
        <Group gap={4} wrap="nowrap" mih="calc(var(--header-height) - 1px)">
          {user && pathname !== "/" && (
            <Button component={Link} to="/" visibleFrom="xs" {...QUIET}>
              {t("menu.projects")}
            </Button>
          )}
          {user && <InboxLink key={user.id} />}
          <Button
            {...QUIET}
            leftSection={<IconLanguage size={16} />}
            onClick={() => chooseLanguage(isChinese ? "en" : CHINESE)}
          >
            {isChinese ? "English" : "中文"}
          </Button>
          {user && (
            <Menu position="bottom-end">
              <Menu.Target>
                <Button {...QUIET} rightSection={<IconChevronDown size={14} />}>
                  {user.username}
                </Button>
              </Menu.Target>
              <Menu.Dropdown>
                <Menu.Item component={Link} to="/account" leftSection={<IconUser size={16} />}>
                  {t("menu.account")}
                </Menu.Item>
                {user.is_superuser && (
                  <Menu.Item component={Link} to="/system" leftSection={<IconServer size={16} />}>
                    {t("menu.system")}
                  </Menu.Item>
                )}
                <Menu.Item leftSection={<IconLogout size={16} />} onClick={() => logOut.mutate()}>
                  {t("menu.logOut")}
                </Menu.Item>
              </Menu.Dropdown>
            </Menu>
          )}
        </Group>
      </Group>
      <main>
        <ErrorAlert error={logOut.error} />
        <Loaded query={session}>
          {() => (user || isByLink ? <Outlet key={user?.id} /> : <LoginPage />)}
        </Loaded>
      </main>
    </>
  );
}
