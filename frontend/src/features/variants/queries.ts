import { skipToken, useQuery } from "@tanstack/react-query";

import { api, unwrap } from "@/api/client";
import type { Variant } from "@/api/types";

/** Ask only once the job has succeeded. What it found never changes. */
export const useListing = (id?: string) =>
  useQuery({
    queryKey: ["listing", id],
    queryFn: id
      ? () => unwrap(api.GET("/api/v1/jobs/{job_id}/listing", { params: { path: { job_id: id } } }))
      : skipToken,
    staleTime: Infinity,
  });

export const useVariantJobs = (cipher: string, variant: string) =>
  useQuery({
    queryKey: ["variant jobs", cipher, variant],
    queryFn: async () => {
      const params = { path: { cipher, variant } };
      const path = "/api/v1/variants/cuda/{cipher}/{variant}/jobs";
      return (await unwrap(api.GET(path, { params }))).items;
    },
  });

export interface CpuChoice {
  engine: Exclude<Variant["engine"], "cuda">;
  cipher: string;
  variant: string;
}

export const useCpuSource = (path: CpuChoice) =>
  useQuery({
    queryKey: ["source", path],
    queryFn: () =>
      unwrap(api.GET("/api/v1/variants/{engine}/{cipher}/{variant}/source", { params: { path } })),
  });
