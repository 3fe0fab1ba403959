import { CircleUser } from "lucide-react";
import { Link } from "react-router";

import { useSession } from "@/features/session/useSession";

export function AccountLink() {
  const me = useSession().data;
  const label = `Account of ${me?.name ?? ""}`;
  return (
    <>
      {me?.role === "viewer" && <span className="badge">Read only</span>}
      <Link className="button icon" to="/account" aria-label={label} title={label}>
        <CircleUser />
      </Link>
    </>
  );
}
