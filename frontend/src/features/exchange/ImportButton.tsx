import "./exchange.css";

import { LoaderCircle, Upload } from "lucide-react";
import { useRef } from "react";
import { useNavigate } from "react-router";

import { useMayWrite } from "@/features/session/useSession";

import { useImport } from "./queries";

/** Loads a JSON export, and goes to it. */
export function ImportButton() {
  const [load, navigate] = [useImport(), useNavigate()];
  const input = useRef<HTMLInputElement>(null);
  if (!useMayWrite()) return null;
  return (
    <>
      <button className="button" disabled={load.isPending} onClick={() => input.current?.click()}>
        {load.isPending ? <LoaderCircle className="spin" /> : <Upload />} Import
      </button>
      <input
        ref={input}
        type="file"
        accept=".json,application/json"
        hidden
        onChange={({ target }) => {
          const file = target.files?.[0];
          if (file) load.mutate(file, { onSuccess: ({ id }) => void navigate(`/jobs/${id}`) });
          target.value = ""; // so that the same file, once mended, can be chosen again
        }}
      />
      {load.error && (
        <p className="field-error import-error" role="alert">
          {load.variables.name} was not imported. {load.error.message}
        </p>
      )}
    </>
  );
}
