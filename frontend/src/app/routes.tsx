import { createBrowserRouter } from "react-router";

import { CryptPage } from "@/features/crypt/CryptPage";
import { ExperimentPage } from "@/features/experiment/ExperimentPage";
import { JobListPage } from "@/features/jobs/JobListPage";
import { JobPage } from "@/features/jobs/JobPage";
import { LoginPage } from "@/features/session/LoginPage";
import { RequireSession } from "@/features/session/RequireSession";
import { WorkersPage } from "@/features/workers/WorkersPage";

import { CrashPage, NotFoundPage } from "./ErrorPages";
import { Shell } from "./Shell";

const pages = [
  { index: true, Component: ExperimentPage },
  { path: "jobs", Component: JobListPage },
  { path: "jobs/:id", Component: JobPage },
  { path: "encrypt", Component: CryptPage },
  { path: "workers", Component: WorkersPage },
  { path: "*", Component: NotFoundPage },
];

export const router = createBrowserRouter([
  {
    ErrorBoundary: CrashPage,
    children: [
      { path: "login", Component: LoginPage },
      { Component: RequireSession, children: [{ Component: Shell, children: pages }] },
    ],
  },
]);
