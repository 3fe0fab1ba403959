import { skipToken, useQuery } from "@tanstack/react-query";

import { api, unwrap } from "@/api/client";
import { onlineDevices, useWorkers } from "@/api/resources";

/** Ask only once the job has succeeded. What it found never changes. */
export const useTrace = (id?: string) =>
  useQuery({
    queryKey: ["trace", id],
    queryFn: id
      ? () => unwrap(api.GET("/api/v1/jobs/{job_id}/trace", { params: { path: { job_id: id } } }))
      : skipToken,
    staleTime: Infinity,
  });

export const useHasGpu = () =>
  onlineDevices(useWorkers().data ?? []).some(({ engine }) => engine === "cuda");
