import type { ComponentType } from "react";

import type { Project, Role } from "../api/types";
import { DashboardTab } from "../features/dashboard/DashboardTab";
import { GuidelineTab } from "../features/guideline/GuidelineTab";
import { ItemsTab } from "../features/items/ItemsTab";
import { ModelsTab } from "../features/learning/ModelsTab";
import { ReleasesTab } from "../features/releases/ReleasesTab";
import { SchemeTab } from "../features/schemes/SchemeTab";
import { TeamTab } from "../features/team/TeamTab";
import { ImportsTab } from "./ImportsTab";
import { SettingsTab } from "./SettingsTab";

const EVERYONE: Role[] = ["annotator", "reviewer", "admin"];
const REVIEWERS: Role[] = ["reviewer", "admin"];
const ADMINS: Role[] = ["admin"];

/** A project's tabs, in order. `name` is the last part of the address, and names the title. */
export const PROJECT_TABS = [
  { name: "items", Panel: ItemsTab, roles: EVERYONE },
  { name: "guideline", Panel: GuidelineTab, roles: EVERYONE },
  { name: "scheme", Panel: SchemeTab, roles: ADMINS },
  { name: "dashboard", Panel: DashboardTab, roles: REVIEWERS },
  { name: "import", Panel: ImportsTab, roles: ADMINS },
  { name: "team", Panel: TeamTab, roles: ADMINS },
  { name: "models", Panel: ModelsTab, roles: ADMINS },
  { name: "releases", Panel: ReleasesTab, roles: ADMINS },
  { name: "settings", Panel: SettingsTab, roles: ADMINS },
] as const satisfies { name: string; Panel: ComponentType<{ project: Project }>; roles: Role[] }[];
