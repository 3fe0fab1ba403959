import { Check } from "lucide-react";
import { Link } from "react-router";

import type { Trace } from "@/api/types";
import { Notice } from "@/components/Notice";
import { variantPath } from "@/features/variants/paths";
import { count } from "@/format/text";
import { formatSize } from "@/format/units";

import { MemoryPanel } from "./MemoryPanel";
import { ProfilePanel } from "./ProfilePanel";
import { StreamsPanel } from "./StreamsPanel";
import { ThreadsPanel } from "./ThreadsPanel";
import { TraceButton } from "./TraceButton";

export type TraceForm = "memory" | "threads" | "streams" | "profile";

interface Props {
  trace: Trace;
  form: TraceForm;
  worst: number;
}

function Panel({ trace, form, worst }: Props) {
  const { cipher, variant, mode, operation, scope, bytes, threads, blocks, parameters } =
    trace.configuration;
  const kernel = { cipher, variant, mode, operation, parameters };
  const spec = { kind: "trace", ...kernel, scope, bytes, threads, blocks } as const;
  const subject = `${cipher} ${variant} on ${trace.device.model}`;
  if (form === "threads") return <ThreadsPanel blocks={trace.blocks} subject={subject} />;
  if (form === "memory") {
    if (trace.memory) return <MemoryPanel memory={trace.memory} subject={subject} worst={worst} />;
    return <p className="empty">This kernel looks up no table, so there are no banks to show.</p>;
  }
  if (form === "streams") {
    if (trace.streams.length) return <StreamsPanel spans={trace.streams} subject={subject} />;
    return (
      <div className="empty">
        <p>This trace's data was already on the device, so nothing was copied.</p>
        <TraceButton spec={{ ...spec, scope: "end-to-end" }}>Trace it end to end</TraceButton>
      </div>
    );
  }
  if (trace.profile) return <ProfilePanel profile={trace.profile} />;
  return (
    <div className="empty">
      <p>This trace has no profile. One needs Nsight Compute, and the right to read counters.</p>
      <TraceButton spec={{ ...spec, profile: true }}>Profile it</TraceButton>
    </div>
  );
}

export function TraceCard(props: Props) {
  const { configuration: cell, launch, device, memory, notes } = props.trace;
  const facts = [
    device.model,
    formatSize(cell.bytes),
    `${count(launch.blocks ?? 1, "block")} of ${launch.threads} threads`,
    memory && `tables in ${memory.space} memory`,
    ...Object.entries(cell.parameters).map((parameter) => parameter.join(" ")),
  ];
  return (
    <section className="card stack" aria-label={`Trace of ${cell.variant}`}>
      <div>
        <div className="row apart">
          <h2>
            <Link to={variantPath(cell)}>
              {cell.cipher} {cell.variant}
            </Link>
          </h2>
          <span className="badge good">
            <Check /> Output verified
          </span>
        </div>
        <p className="muted small">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {notes.map((note) => (
        <Notice key={note} tone="info">
          {note}
        </Notice>
      ))}
      <Panel {...props} />
    </section>
  );
}
