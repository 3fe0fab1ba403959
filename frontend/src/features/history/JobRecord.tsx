import "./history.css";

import { Pin, PinOff } from "lucide-react";

import type { Job } from "@/api/types";
import { Field } from "@/components/Field";
import { useDraft } from "@/components/useDraft";
import { isActive } from "@/features/jobs/describe";
import { useMayWrite } from "@/features/session/useSession";

import { useAnnotate } from "./queries";
import { VerdictCard } from "./VerdictCard";

function NoteCard({ job }: { job: Job }) {
  const { draft, setDraft, saved } = useDraft();
  const [note, pin] = [useAnnotate(job.id), useAnnotate(job.id)];
  const mayWrite = useMayWrite();
  return (
    <form
      className="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        note.mutate({ note: draft }, { onSuccess: saved });
      }}
    >
      <Field name="Note" error={(note.error ?? pin.error)?.message}>
        {(control) => (
          <textarea
            {...control}
            className="input note-input"
            maxLength={2000}
            readOnly={!mayWrite}
            placeholder={mayWrite ? "What this run shows. Notes can be searched." : "None"}
            value={draft ?? job.note}
            onChange={(event) => setDraft(event.target.value)}
          />
        )}
      </Field>
      {mayWrite && (
        <div className="row apart">
          <button className="button" disabled={draft === undefined}>
            Save note
          </button>
          <button
            type="button"
            className="button"
            onClick={() => pin.mutate({ pinned: !job.pinned })}
          >
            {job.pinned ? <PinOff /> : <Pin />} {job.pinned ? "Unpin" : "Pin"}
          </button>
        </div>
      )}
    </form>
  );
}

/** A job's place in the team's history: its verdict, note and pin. */
export function JobRecord({ job }: { job: Job }) {
  if (job.origin === "example" || isActive(job)) return null;
  return (
    <div className="with-aside">
      {job.kind === "benchmark" && job.state === "succeeded" && <VerdictCard job={job} />}
      <NoteCard job={job} />
    </div>
  );
}
