import "./login.css";

import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type FormEvent, useEffect, useState } from "react";
import { Navigate, useLocation, useNavigate } from "react-router";

import { SESSION_KEY } from "@/api/queryClient";
import { Field } from "@/components/Field";
import { Loading } from "@/components/Loading";

import { logIn, tokenIn, useSession } from "./useSession";

export function LoginPage() {
  const { hash, state } = useLocation();
  const navigate = useNavigate();
  const queryClient = useQueryClient();
  const session = useSession();
  const [typed, setTyped] = useState<string>();
  const { mutate, isPending, error } = useMutation({
    async mutationFn(token: string) {
      const user = await logIn(token);
      await queryClient.cancelQueries({ queryKey: SESSION_KEY }); // its answer predates the cookie
      queryClient.setQueryData(SESSION_KEY, user);
    },
  });

  // A login link's secret leaves the address bar as soon as it has been read.
  const linked = tokenIn(hash);
  useEffect(() => {
    if (!linked) return;
    mutate(linked);
    void navigate("/login", { state, replace: true });
  }, [linked, mutate, navigate, state]);

  function submit(event: FormEvent) {
    event.preventDefault();
    const text = typed?.trim() ?? "";
    mutate(tokenIn(text) ?? text);
  }

  if (linked || session.isLoading || (isPending && typed === undefined))
    return <Loading>Logging in…</Loading>;
  if (session.data) return <Navigate to={state?.from ?? "/"} replace />;
  return (
    <main className="login stack">
      <title>Log in · cipherlab</title>
      <p className="brand">
        <img src="/favicon.svg" alt="" /> cipherlab
      </p>
      <form className="card stack" onSubmit={submit}>
        <h1>Log in</h1>
        <p className="muted">
          Open the link that <code>cipherlab serve</code> printed, or paste it here. An API token
          works too.
        </p>
        <Field name="Link or token" error={error?.message}>
          {(control) => (
            <input
              {...control}
              className="input"
              type="password"
              autoComplete="off"
              autoFocus
              required
              value={typed ?? ""}
              onChange={(event) => setTyped(event.target.value)}
            />
          )}
        </Field>
        <button className="button primary large" disabled={isPending}>
          Log in
        </button>
      </form>
    </main>
  );
}
