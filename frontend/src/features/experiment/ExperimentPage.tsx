import { useSearchParams } from "react-router";

import { liveEngines, onlineDevices, useCatalogue, useWorkers } from "@/api/resources";
import { Notice } from "@/components/Notice";
import { PageHeader } from "@/components/PageHeader";
import { Pending } from "@/components/Pending";
import { useJob } from "@/features/jobs/queries";
import { NoWorker } from "@/features/workers/NoWorker";

import { draftOf } from "./draft";
import { ExperimentForm } from "./ExperimentForm";

function Content() {
  const [search] = useSearchParams();
  const from = search.get("from") ?? undefined;
  const [catalogue, workers, source] = [useCatalogue(), useWorkers(), useJob(from)];
  if (!catalogue.data || !workers.data || source.isLoading)
    return <Pending what="the catalogue" queries={[catalogue, workers]} />;

  const devices = onlineDevices(workers.data);
  const engines = liveEngines(catalogue.data, devices);
  if (!engines[0]) return <NoWorker />;
  return (
    <>
      {source.error && (
        <Notice tone="warn" title="The job to copy could not be loaded">
          {source.error.message}
        </Notice>
      )}
      <ExperimentForm
        key={from}
        catalogue={catalogue.data}
        devices={devices}
        engines={engines}
        fallback={engines[0]}
        initial={source.data && draftOf(source.data)}
      />
    </>
  );
}

export function ExperimentPage() {
  return (
    <>
      <PageHeader title="New experiment">
        Every combination you choose is timed, checked and drawn as it arrives.
      </PageHeader>
      <Content />
    </>
  );
}
