import type { ComponentType } from "react";

import type { Project, Role } from "../api/types";
import { AuditTab } from "../features/audit/AuditTab";
import { DashboardTab } from "../features/dashboard/DashboardTab";
import { GuidelineTab } from "../features/guideline/GuidelineTab";
import { ItemsTab } from "../features/items/ItemsTab";
import { ModelsTab } from "../features/learning/ModelsTab";
import { ReleasesTab } from "../features/releases/ReleasesTab";
import { SchemeTab } from "../features/schemes/SchemeTab";
import { SearchTab } from "../features/search/SearchTab";
import { StatisticsTab } from "../features/statistics/StatisticsTab";
import { ImportsTab } from "./ImportsTab";
import { SettingsTab } from "./SettingsTab";
import { TeamsTab } from "./TeamsTab";

const EVERYONE: Role[] = ["annotator", "reviewer", "admin"];
const REVIEWERS: Role[] = ["reviewer", "admin"];
const ADMINS: Role[] = ["admin"];

interface Tab {
  name: string;
  Panel: ComponentType<{ project: Project }>;
  roles: Role[];
  /** It has nothing to show, and so is not offered, until work has been handed in. */
  needsWork?: true;
}

/** A project's tabs, in order. `name` is the last part of the address, and names the title. */
export const PROJECT_TABS = [
  { name: "items", Panel: ItemsTab, roles: EVERYONE },
  { name: "search", Panel: SearchTab, roles: EVERYONE, needsWork: true },
  { name: "guideline", Panel: GuidelineTab, roles: EVERYONE },
  { name: "scheme", Panel: SchemeTab, roles: ADMINS },
  { name: "dashboard", Panel: DashboardTab, roles: REVIEWERS },
  { name: "audit", Panel: AuditTab, roles: REVIEWERS, needsWork: true },
  { name: "statistics", Panel: StatisticsTab, roles: REVIEWERS, needsWork: true },
  { name: "import", Panel: ImportsTab, roles: ADMINS },
  { name: "team", Panel: TeamsTab, roles: ADMINS },
  { name: "models", Panel: ModelsTab, roles: ADMINS },
  { name: "releases", Panel: ReleasesTab, roles: ADMINS },
  { name: "settings", Panel: SettingsTab, roles: ADMINS },
] as const satisfies Tab[];
