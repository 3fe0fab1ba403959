import { useQuery } from "@tanstack/react-query";

import { distinct } from "@/format/text";

import { api, unwrap } from "./client";
import type { Catalogue, Device, Engine, Worker } from "./types";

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

/** The engines that have a device, fastest first and emulated ones last. */
export function liveEngines(catalogue: Catalogue, devices: Device[]): Engine[] {
  const on = (some: Device[]) =>
    catalogue.engines.filter(({ name }) => some.some(({ engine }) => engine === name));
  return distinct([...on(devices.filter((device) => !device.emulated)), ...on(devices)]);
}
