import { MutationCache, QueryCache, QueryClient } from "@tanstack/react-query";

import { ApiError, hasStatus } from "./client";

export const SESSION_KEY = ["session"];

function noticeLogout(error: Error) {
  if (hasStatus(error, 401)) queryClient.setQueryData(SESSION_KEY, null);
}

const isTransient = (error: Error) =>
  error instanceof ApiError && (!error.status || error.status >= 500);

// The server is often on this machine, so being "offline" is no reason to hold a request back.
export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeLogout }),
  mutationCache: new MutationCache({ onError: noticeLogout }),
  defaultOptions: {
    queries: {
      networkMode: "always",
      retry: (failures, error) => failures < 2 && isTransient(error),
    },
    mutations: { networkMode: "always", gcTime: 0 }, // a finished mutation may hold a key
  },
});
