import "./workers.css";

import { CircleCheck, CircleSlash } from "lucide-react";
import { Link } from "react-router";

import { useWorkers } from "@/api/resources";
import type { EngineStatus, Worker } from "@/api/types";
import { Notice } from "@/components/Notice";
import { PageHeader } from "@/components/PageHeader";
import { Pending } from "@/components/Pending";
import { count, sentence } from "@/format/text";
import { formatMoment, formatRoughSize } from "@/format/units";

import { NoWorker } from "./NoWorker";

function EngineRow({ status: { engine, device, reason, remedy } }: { status: EngineStatus }) {
  const facts = device && [
    count(device.cores, engine === "cuda" ? "multiprocessor" : "logical processor"),
    device.memory_bytes && formatRoughSize(device.memory_bytes),
    device.driver && `driver ${device.driver}`,
    device.features.join(", "),
  ];
  return (
    <li className={device ? "good" : undefined}>
      <span className="row">
        {device ? <CircleCheck /> : <CircleSlash />} {engine}
      </span>
      {device ? (
        <div>
          <p>
            {device.model} {device.emulated && <span className="badge warn">Emulated</span>}
          </p>
          <p className="muted small">{facts?.filter(Boolean).join(" · ")}</p>
        </div>
      ) : (
        <div>
          <p>Unusable: {reason}</p>
          {remedy && <p className="muted small">{sentence(remedy)}</p>}
        </div>
      )}
    </li>
  );
}

function WorkerCard({ worker }: { worker: Worker }) {
  return (
    <section className="card stack worker" aria-label={worker.name}>
      <div className="row apart">
        <div className="row">
          <h2>{worker.name}</h2>
          <span className={`badge ${worker.online ? "good" : ""}`}>
            {worker.online ? "Online" : "Offline"}
          </span>
        </div>
        <span className="muted small">
          {!worker.online ? (
            `Last seen ${formatMoment(worker.seen_at)}`
          ) : worker.job_id ? (
            <Link to={`/jobs/${worker.job_id}`}>Running a job</Link>
          ) : (
            "Idle"
          )}
        </span>
      </div>
      <ul>
        {worker.engines.map((status) => (
          <EngineRow key={status.engine} status={status} />
        ))}
      </ul>
    </section>
  );
}

export function WorkersPage() {
  const workers = useWorkers();
  const sorted = workers.data?.toSorted((a, b) => Number(b.online) - Number(a.online));
  return (
    <>
      <PageHeader title="Workers">
        The machines that run jobs, and the engines each can use.
      </PageHeader>
      {!sorted && <Pending what="the workers" queries={[workers]} />}
      {sorted && workers.error && (
        <Notice tone="warn" title="This list may be out of date">
          {workers.error.message}
        </Notice>
      )}
      {sorted?.length === 0 && <NoWorker />}
      {sorted?.map((worker) => (
        <WorkerCard key={worker.id} worker={worker} />
      ))}
    </>
  );
}
