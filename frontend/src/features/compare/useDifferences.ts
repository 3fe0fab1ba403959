import { useQuery } from "@tanstack/react-query";

import { api, unwrap } from "@/api/client";

import { differenceOf } from "./differences";

async function pointsOf(job_id: string) {
  const call = api.GET("/api/v1/jobs/{job_id}/points", { params: { path: { job_id } } });
  return new Map((await unwrap(call)).items.map((point) => [point.index, point]));
}

async function compare(base: string, candidate: string) {
  const params = { path: { job_id: candidate }, query: { baseline: base } };
  const [comparison, before, after] = await Promise.all([
    unwrap(api.GET("/api/v1/jobs/{job_id}/comparison", { params })),
    pointsOf(base),
    pointsOf(candidate),
  ]);
  const differences = comparison.items.map((item) => {
    const { index } = item.configuration;
    const counterpart = before.get(item.baseline_index ?? -1);
    return [index, differenceOf(item, after.get(index), counterpart)] as const;
  });
  return {
    base,
    candidate,
    differing: comparison.differences,
    plan: comparison.items.map(({ configuration }) => configuration),
    differences: new Map(differences),
  };
}

export type Differences = Awaited<ReturnType<typeof compare>>;

export const useDifferences = (base: string, candidate: string) =>
  useQuery({
    queryKey: ["differences", base, candidate],
    queryFn: () => compare(base, candidate),
    refetchOnWindowFocus: false, // new data would redraw the heatmap for nothing
  });
