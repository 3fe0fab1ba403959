import { useQueryClient } from "@tanstack/react-query";
import { startTransition, useEffect, useState } from "react";

import type { JobEvent } from "@/api/types";

import { applyEvents, EMPTY_FEED } from "./feed";
import { follow } from "./follow";
import { jobKey } from "./queries";

/** Events are applied in batches, and less often as a sweep grows and takes longer to draw. */
const batchMs = (cells: number) => Math.min(80 + cells / 10, 1000);

/** Follow a job's events from the first. Mount it afresh (with `key`) for another job. */
export function useJobFeed(id: string) {
  const queryClient = useQueryClient();
  const [feed, setFeed] = useState(EMPTY_FEED);
  const [linked, setLinked] = useState(true);

  useEffect(() => {
    let batch: JobEvent[] = [];
    let cells = 0;
    let timer: number | undefined;

    function flush() {
      const events = batch;
      batch = [];
      startTransition(() => setFeed((before) => applyEvents(before, events)));
      if (events.some(({ type }) => type === "state"))
        void queryClient.invalidateQueries({ queryKey: jobKey(id) });
    }

    function receive(event: JobEvent) {
      if (batch.push(event) === 1) timer = window.setTimeout(flush, batchMs(cells));
      if (event.type === "plan") cells = event.configurations.length;
    }

    const stop = follow(id, receive, setLinked);
    return () => {
      stop();
      clearTimeout(timer);
    };
  }, [id, queryClient]);

  return { ...feed, interrupted: !linked };
}

export type JobFeed = ReturnType<typeof useJobFeed>;
