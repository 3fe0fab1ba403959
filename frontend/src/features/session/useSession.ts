import { useQuery } from "@tanstack/react-query";

import { api, hasStatus, unwrap } from "@/api/client";
import { SESSION_KEY } from "@/api/queryClient";
import type { components } from "@/api/schema";

async function currentUser() {
  try {
    return await unwrap(api.GET("/api/v1/session"));
  } catch (error) {
    if (hasStatus(error, 401)) return null;
    throw error;
  }
}

/** The user, or null if nobody is logged in. */
export const useSession = () =>
  useQuery({ queryKey: SESSION_KEY, queryFn: currentUser, staleTime: Infinity });

/** The secret in a login link, or in its fragment alone. */
export const tokenIn = (link: string) => new URLSearchParams(link.split("#")[1]).get("token");

export type Login = components["schemas"]["Login"];

export const logIn = (body: Login) => unwrap(api.POST("/api/v1/session", { body }));

export const useMayWrite = () => useSession().data?.role !== "viewer";
