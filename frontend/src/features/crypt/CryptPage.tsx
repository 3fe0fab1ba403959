import "./crypt.css";

import { useEffect, useRef } from "react";
import { Link } from "react-router";

import { onlineDevices, useCatalogue, useWorkers } from "@/api/resources";
import { Notice } from "@/components/Notice";
import { PageHeader } from "@/components/PageHeader";
import { Pending } from "@/components/Pending";
import { Progress } from "@/components/Progress";
import { titleOf } from "@/features/jobs/describe";
import { JobStatus } from "@/features/jobs/JobStatus";
import { useJob } from "@/features/jobs/queries";
import { StateBadge } from "@/features/jobs/StateBadge";
import { useJobFeed } from "@/features/jobs/useJobFeed";
import { formatRoughSize } from "@/format/units";

import { CryptForm } from "./CryptForm";
import { CryptOutcome } from "./CryptOutcome";
import { useCryptJob } from "./useCryptJob";

function SubmittedJob({ id, inputName }: { id: string; inputName: string }) {
  const query = useJob(id);
  const feed = useJobFeed(id);
  const job = query.data;
  if (!job) return <Pending what="the job" queries={[query]} />;
  return (
    <>
      <div className="row apart">
        <Link to={`/jobs/${id}`} target="_blank">
          {titleOf(job)}
        </Link>
        <span role="status" aria-label="State">
          <StateBadge state={job.state} />
        </span>
      </div>
      <JobStatus job={job} feed={feed} />
      {job.result && <CryptOutcome job={job} result={job.result} inputName={inputName} />}
    </>
  );
}

/** The result appears beside the form, not on another page, so that a generated key stays in view. */
export function CryptPage() {
  const [catalogue, workers] = [useCatalogue(), useWorkers()];
  const { mutation, uploading, cancelUpload } = useCryptJob();
  const submitted = mutation.data;
  const devices = onlineDevices(workers.data ?? []);

  const result = useRef<HTMLElement>(null);
  useEffect(() => {
    if (submitted) result.current?.scrollIntoView({ block: "nearest" });
  }, [submitted]);

  return (
    <>
      <PageHeader title="Encrypt or decrypt a file">
        The file and its key go to this server, and from there to a worker.
      </PageHeader>
      {workers.data && !devices.length && (
        <Notice tone="warn">
          No worker is ready. See <Link to="/workers">Workers</Link>.
        </Notice>
      )}
      {catalogue.data ? (
        <div className="with-aside crypt">
          <CryptForm catalogue={catalogue.data} devices={devices} mutation={mutation} />
          <aside ref={result} className="card stack" aria-label="Result">
            <h2>Result</h2>
            {uploading && (
              <div className="job-progress">
                <Progress
                  label="Uploading"
                  detail={[uploading.sent, uploading.total].map(formatRoughSize).join(" of ")}
                  done={uploading.sent}
                  total={uploading.total}
                />
                <button className="button" onClick={cancelUpload}>
                  Cancel
                </button>
              </div>
            )}
            {submitted && <SubmittedJob key={submitted.id} {...submitted} />}
            {!uploading && !submitted && (
              <p className="muted">The IV and the file to download will appear here.</p>
            )}
          </aside>
        </div>
      ) : (
        <Pending what="the catalogue" queries={[catalogue]} />
      )}
    </>
  );
}
