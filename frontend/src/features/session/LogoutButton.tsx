import { useMutation } from "@tanstack/react-query";
import { LogOut } from "lucide-react";

import { api, unwrap } from "@/api/client";
import { IconButton } from "@/components/IconButton";

import { useSession } from "./useSession";

export function LogoutButton() {
  const user = useSession().data;
  const logOut = useMutation({
    mutationFn: () => unwrap(api.DELETE("/api/v1/session")),
    onSuccess: () => location.assign("/login"), // a fresh page holds nothing of this user's
  });
  return (
    <>
      {logOut.isError && (
        <span className="badge bad" role="alert">
          Could not log out
        </span>
      )}
      <IconButton
        icon={LogOut}
        label={`Log out ${user?.name ?? ""}`}
        onClick={() => logOut.mutate()}
      />
    </>
  );
}
