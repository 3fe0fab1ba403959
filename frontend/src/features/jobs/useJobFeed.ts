import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";

import type { JobEvent } from "@/api/types";

import { isActive } from "./describe";
import { applyEvents, EMPTY_FEED } from "./feed";
import { jobKey } from "./queries";

const EVENT_TYPES: JobEvent["type"][] = ["state", "plan", "point", "progress", "result"];
/** Events are applied in batches, so a replay of thousands draws a few times. */
const BATCH_MS = 80;
const RECONNECT_MS = 2000;

/** Follow a job's events from the first. Mount it afresh (with `key`) for another job. */
export function useJobFeed(id: string) {
  const queryClient = useQueryClient();
  const [feed, setFeed] = useState(EMPTY_FEED);
  const [interrupted, setInterrupted] = useState(false);

  useEffect(() => {
    let source: EventSource | undefined;
    let after = "0";
    let ended = false;
    let batch: JobEvent[] = [];
    let flushTimer: number | undefined;
    let retryTimer: number | undefined;

    function flush() {
      const events = batch;
      batch = [];
      setFeed((before) => applyEvents(before, events));
      if (events.some(({ type }) => type === "state"))
        void queryClient.invalidateQueries({ queryKey: jobKey(id) });
    }

    function receive(message: MessageEvent<string>) {
      const event = JSON.parse(message.data) as JobEvent;
      after = message.lastEventId;
      if (batch.push(event) === 1) flushTimer = window.setTimeout(flush, BATCH_MS);
      if (event.type === "state" && !isActive(event)) {
        ended = true;
        disconnect();
      }
    }

    function disconnect() {
      source?.close();
      clearTimeout(retryTimer);
    }

    // A browser allows six connections to a host, so a hidden tab gives its own up and catches up later.
    function connect() {
      disconnect();
      if (ended || document.hidden) return;
      source = new EventSource(`/api/v1/jobs/${encodeURIComponent(id)}/events?after=${after}`);
      for (const type of EVENT_TYPES) source.addEventListener(type, receive);
      source.onopen = () => setInterrupted(false);
      source.onerror = () => {
        disconnect(); // EventSource would not retry after an HTTP error, such as a proxy's 502
        setInterrupted(true);
        retryTimer = window.setTimeout(connect, RECONNECT_MS);
      };
    }

    connect();
    document.addEventListener("visibilitychange", connect);
    return () => {
      disconnect();
      clearTimeout(flushTimer);
      document.removeEventListener("visibilitychange", connect);
    };
  }, [id, queryClient]);

  return { ...feed, interrupted };
}

export type JobFeed = ReturnType<typeof useJobFeed>;
