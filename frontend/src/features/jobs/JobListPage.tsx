import "./jobs.css";

import { Inbox, Plus } from "lucide-react";
import { Link, useSearchParams } from "react-router";

import type { Job } from "@/api/types";
import { Empty } from "@/components/Empty";
import { Notice } from "@/components/Notice";
import { PageHeader } from "@/components/PageHeader";
import { Pending } from "@/components/Pending";
import { capitalise } from "@/format/text";
import { formatMoment } from "@/format/units";

import { durationOf, settingsOf, titleOf } from "./describe";
import { Labels } from "./Labels";
import { useJobs } from "./queries";
import { StateBadge, STATES } from "./StateBadge";

const KINDS: Job["spec"]["kind"][] = ["benchmark", "encrypt", "decrypt"];

function Filter({ name, options }: { name: string; options: string[] }) {
  const [search, setSearch] = useSearchParams();
  function choose(value: string) {
    const next = new URLSearchParams(search);
    if (value) next.set(name, value);
    else next.delete(name);
    setSearch(next, { replace: true });
  }
  return (
    <select
      className="input"
      aria-label={capitalise(name)}
      value={search.get(name) ?? ""}
      onChange={(event) => choose(event.target.value)}
    >
      <option value="">Any {name}</option>
      {options.map((option) => (
        <option key={option} value={option}>
          {capitalise(option)}
        </option>
      ))}
    </select>
  );
}

function JobRow({ job }: { job: Job }) {
  const { done, total } = job.progress ?? {};
  return (
    <tr>
      <td>
        <Link to={`/jobs/${job.id}`}>{titleOf(job)}</Link>
        <div className="row muted small">
          {settingsOf(job)} <Labels job={job} />
        </div>
      </td>
      <td>
        <StateBadge state={job.state} />
      </td>
      <td>
        {job.device?.model ?? "Not assigned"}
        <div className="muted small">{job.engine}</div>
      </td>
      <td>
        {formatMoment(job.created_at)}
        <div className="muted small">{job.owner}</div>
      </td>
      <td>
        {job.state === "running" && total ? (
          <progress aria-label="Progress" value={done} max={total} />
        ) : (
          durationOf(job)
        )}
      </td>
    </tr>
  );
}

export function JobListPage() {
  const [search] = useSearchParams();
  const state = STATES.find((name) => name === search.get("state"));
  const kind = KINDS.find((name) => name === search.get("kind"));
  const query = useJobs({ state, kind });
  const jobs = query.data?.pages.flatMap((page) => page.items);
  const filters = (
    <>
      <Filter name="kind" options={KINDS} />
      <Filter name="state" options={STATES} />
    </>
  );
  return (
    <>
      <PageHeader title="Jobs" actions={filters}>
        Benchmarks and encryptions, newest first.
      </PageHeader>
      {!jobs && <Pending what="the jobs" queries={[query]} />}
      {jobs && query.error && (
        <Notice tone="warn" title="This list may be out of date">
          {query.error.message}
        </Notice>
      )}
      {jobs?.length === 0 && (
        <Empty icon={Inbox} title={state || kind ? "No job matches these filters" : "No jobs yet"}>
          <Link className="button primary" to="/">
            <Plus /> New experiment
          </Link>
        </Empty>
      )}
      {Boolean(jobs?.length) && (
        <div className="card job-list">
          <table>
            <thead>
              <tr>
                {["Job", "State", "Hardware", "Submitted", "Took"].map((name) => (
                  <th key={name}>{name}</th>
                ))}
              </tr>
            </thead>
            <tbody>
              {jobs?.map((job) => (
                <JobRow key={job.id} job={job} />
              ))}
            </tbody>
          </table>
        </div>
      )}
      {query.hasNextPage && (
        <button
          className="button"
          disabled={query.isFetchingNextPage}
          onClick={() => void query.fetchNextPage()}
        >
          Show older jobs
        </button>
      )}
    </>
  );
}
