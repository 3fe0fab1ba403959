import { Navigate, Outlet, useLocation } from "react-router";

import { Pending } from "@/components/Pending";

import { tokenIn, useSession } from "./useSession";

export function RequireSession() {
  const session = useSession();
  const { pathname, search, hash } = useLocation();
  const login = (fragment: string) => (
    <Navigate to={`/login${fragment}`} state={{ from: pathname + search }} replace />
  );

  if (tokenIn(hash)) return login(hash);
  if (session.data === null) return login("");
  if (session.data) return <Outlet />;
  return (
    <main className="page">
      <Pending what="cipherlab" queries={[session]} />
    </main>
  );
}
