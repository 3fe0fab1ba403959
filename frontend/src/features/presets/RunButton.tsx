import { Play } from "lucide-react";
import { useNavigate } from "react-router";

import { onlineDevices, useWorkers } from "@/api/resources";
import { useMayWrite } from "@/features/session/useSession";

import { type PresetSummary, useRunPreset } from "./queries";

/** Starts a preset and goes to the run, or says which engine is missing. */
export function RunButton({ preset, primary }: { preset: PresetSummary; primary?: boolean }) {
  const [navigate, start, workers] = [useNavigate(), useRunPreset(preset.name), useWorkers()];
  if (!useMayWrite() || !workers.data) return null;
  if (!onlineDevices(workers.data).some(({ engine }) => preset.engines.includes(engine)))
    return <span className="badge">Needs a worker with {preset.engines.join(" or ")}</span>;
  const run = () =>
    start.mutate(undefined, {
      onSuccess: ({ id }) => void navigate(`/presets/${preset.name}?run=${id}`),
    });
  return (
    <>
      {start.error && (
        <span className="field-error" role="alert">
          {start.error.message}
        </span>
      )}
      <button
        className={primary ? "button primary" : "button"}
        aria-label={`Run ${preset.title}`}
        disabled={start.isPending}
        onClick={run}
      >
        <Play /> Run
      </button>
    </>
  );
}
