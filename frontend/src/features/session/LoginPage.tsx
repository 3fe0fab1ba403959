import "./login.css";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { Navigate, useLocation, useNavigate } from "react-router";

import { SESSION_KEY } from "@/api/queryClient";
import { onFields, TextField } from "@/components/FormFields";
import { Loading } from "@/components/Loading";

import { type Login, logIn, tokenIn, useSession } from "./useSession";

export function LoginPage() {
  const { hash, state } = useLocation();
  const navigate = useNavigate();
  const queryClient = useQueryClient();
  const session = useSession();
  const [typed, setTyped] = useState(false);
  const { mutate, isPending, error, variables } = useMutation({
    async mutationFn(login: Login) {
      const user = await logIn(login);
      await queryClient.cancelQueries({ queryKey: SESSION_KEY }); // its answer predates the cookie
      queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0] });
      queryClient.setQueryData(SESSION_KEY, user);
    },
  });

  // A login link's secret leaves the address bar as soon as it has been read.
  const linked = tokenIn(hash);
  useEffect(() => {
    if (!linked) return;
    mutate({ token: linked });
    void navigate("/login", { state, replace: true });
  }, [linked, mutate, navigate, state]);

  const byPassword = onFields((text) => mutate({ name: text("name"), password: text("password") }));
  const byToken = onFields((text) =>
    mutate({ token: tokenIn(text("token").trim()) ?? text("token").trim() }),
  );
  const triedToken = variables?.token !== undefined;

  if (linked || session.isLoading || (isPending && !typed)) return <Loading>Logging in…</Loading>;
  if (session.data) return <Navigate to={state?.from ?? "/"} replace />;
  return (
    <main className="login stack">
      <title>Log in · cipherlab</title>
      <p className="brand">
        <img src="/favicon.svg" alt="" /> cipherlab
      </p>
      <form className="card stack" onSubmit={byPassword} onInput={() => setTyped(true)}>
        <h1>Log in</h1>
        <TextField label="Name" name="name" autoComplete="username" autoFocus required />
        <TextField
          label="Password"
          name="password"
          type="password"
          autoComplete="current-password"
          required
          error={triedToken ? undefined : error?.message}
        />
        <button className="button primary large" disabled={isPending}>
          Log in
        </button>
      </form>
      <form className="card stack" onSubmit={byToken} onInput={() => setTyped(true)}>
        <p className="muted">
          Or open the link that <code>cipherlab serve</code> printed, or paste it here. An API token
          works too.
        </p>
        <TextField
          label="Link or token"
          name="token"
          type="password"
          autoComplete="off"
          required
          error={triedToken ? error?.message : undefined}
        />
        <button className="button" disabled={isPending}>
          Continue
        </button>
      </form>
    </main>
  );
}
