import { Users } from "lucide-react";
import { Link } from "react-router";

import { placeError } from "@/api/client";
import { Facts } from "@/components/Facts";
import { onFields, TextField } from "@/components/FormFields";
import { Notice } from "@/components/Notice";
import { PageHeader } from "@/components/PageHeader";
import { useSession } from "@/features/session/useSession";
import { formatMoment } from "@/format/units";

import { useChangePassword, type User } from "./queries";
import { ROLES } from "./roles";
import { Tokens } from "./Tokens";

function PasswordForm({ me }: { me: User }) {
  const { mutate, error, isPending, isSuccess } = useChangePassword();
  const errors = placeError(error, ["current", "new"]);
  const submit = onFields((text, reset) =>
    mutate({ current: text("current") || null, new: text("new") }, { onSuccess: reset }),
  );
  return (
    <form className="card stack" onSubmit={submit}>
      <h2>Password</h2>
      <input hidden readOnly autoComplete="username" value={me.name} />
      {me.has_password && (
        <TextField
          label="Current password"
          name="current"
          type="password"
          autoComplete="current-password"
          required
          error={errors.at("current")}
        />
      )}
      <TextField
        label="New password"
        name="new"
        type="password"
        autoComplete="new-password"
        required
        hint="At least 10 characters."
        error={errors.at("new")}
      />
      {errors.general && <Notice tone="bad">{errors.general}</Notice>}
      {isSuccess && <Notice tone="info">Saved. Your other logins have ended.</Notice>}
      <button className="button" disabled={isPending}>
        Set password
      </button>
    </form>
  );
}

export function AccountPage() {
  const me = useSession().data;
  if (!me) return null;
  const team = (
    <Link className="button" to="/team">
      <Users /> Manage the team
    </Link>
  );
  return (
    <>
      <PageHeader title="Your account" actions={me.role === "admin" && team}>
        The team sees your benchmarks. Your files, keys and outputs are yours alone.
      </PageHeader>
      <div className="with-aside">
        <section className="card stack">
          <h2>{me.name}</h2>
          <Facts
            of={{
              Role: `${me.role}: ${ROLES[me.role]}`,
              "Custom kernels": me.custom_kernels ? "Allowed" : "Not allowed",
              Joined: formatMoment(me.created_at),
            }}
          />
        </section>
        <PasswordForm me={me} />
      </div>
      <Tokens me={me} />
    </>
  );
}
