import { useMutation, useQuery } from "@tanstack/react-query";

import { api, unwrap } from "@/api/client";
import type { components } from "@/api/schema";
import { isActive } from "@/features/jobs/describe";

export type PresetSummary = components["schemas"]["PresetSummary"];
export type PresetRun = components["schemas"]["PresetRun"];
export type PresetTable = PresetRun["preset"]["tables"][number];

export const usePresets = () =>
  useQuery({
    queryKey: ["presets"],
    queryFn: async () => (await unwrap(api.GET("/api/v1/presets"))).items,
    staleTime: 60_000,
  });

/** The named run, or else the newest. It is polled, since it may be several jobs. */
export const usePresetRun = (name: string, run: string | null) =>
  useQuery({
    queryKey: ["preset", name, run],
    queryFn: () =>
      run
        ? unwrap(api.GET("/api/v1/presets/{name}/runs/{run}", { params: { path: { name, run } } }))
        : unwrap(api.GET("/api/v1/presets/{name}", { params: { path: { name } } })),
    refetchInterval: ({ state }) => (state.data?.jobs.some(isActive) ? 1000 : false),
  });

export const useRunPreset = (name: string) =>
  useMutation({
    mutationFn: () =>
      unwrap(api.POST("/api/v1/presets/{name}/runs", { params: { path: { name } } })),
  });
