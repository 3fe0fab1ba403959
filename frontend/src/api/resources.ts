import { useQuery } from "@tanstack/react-query";

import { api, unwrap } from "./client";
import type { Device, Worker } from "./types";

export const useCatalogue = () =>
  useQuery({
    queryKey: ["catalogue"],
    queryFn: () => unwrap(api.GET("/api/v1/catalogue")),
    staleTime: 60_000,
  });

export const useWorkers = () =>
  useQuery({
    queryKey: ["workers"],
    queryFn: async () => (await unwrap(api.GET("/api/v1/workers"))).items,
    refetchInterval: 3000,
  });

export const onlineDevices = (workers: Worker[]): Device[] =>
  workers
    .filter((worker) => worker.online)
    .flatMap((worker) => worker.engines.flatMap((status) => status.device ?? []));
