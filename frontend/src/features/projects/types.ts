import type { Schemas } from "../../api/types";

export type NewProjectRequest = Schemas["NewProjectRequest"];
