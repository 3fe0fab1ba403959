import type { User } from "./queries";

export const ROLES: Record<User["role"], string> = {
  viewer: "reads the team's results",
  member: "runs jobs and curates history",
  admin: "runs jobs, and manages users and workers",
};

export const roleNamed = (name: string) => (name in ROLES ? (name as User["role"]) : undefined);
