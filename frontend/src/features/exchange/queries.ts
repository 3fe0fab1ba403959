import { useMutation, useQuery } from "@tanstack/react-query";

import { api, unwrap } from "@/api/client";

export const useExamples = () =>
  useQuery({
    queryKey: ["examples"],
    queryFn: async () => {
      const query = { origin: "example", limit: 500 } as const;
      return (await unwrap(api.GET("/api/v1/jobs", { params: { query } }))).items.reverse();
    },
    staleTime: 60_000,
  });

export const useImport = () =>
  useMutation({
    mutationFn: (file: File) =>
      unwrap(api.POST("/api/v1/imports", { body: {}, bodySerializer: () => file })),
  });
