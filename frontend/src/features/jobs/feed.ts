import type { Configuration, Job, JobEvent, Point } from "@/api/types";

/** What a job's events have told so far. */
export interface Feed {
  plan?: Configuration[];
  points: ReadonlyMap<number, Point>;
  progress?: Job["progress"];
  state?: Job["state"];
}

export const EMPTY_FEED: Feed = { points: new Map() };

export function applyEvents(feed: Feed, events: JobEvent[]): Feed {
  const points = new Map(feed.points);
  const next = { ...feed, points };
  for (const event of events) {
    if (event.type === "point") points.set(event.point.index, event.point);
    else if (event.type === "progress") next.progress = event;
    else if (event.type === "state") next.state = event.state;
    else if (event.type === "plan") next.plan = event.configurations;
  }
  return next;
}
