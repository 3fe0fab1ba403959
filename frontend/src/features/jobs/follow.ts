import type { JobEvent } from "@/api/types";

import { isActive } from "./describe";
import { takeStreamSlot } from "./streamSlot";

const EVENT_TYPES: JobEvent["type"][] = ["state", "plan", "point", "progress", "result"];
const PAUSE_MS = { polling: 700, hidden: 3000, failed: 2000 };

/**
 * Reports each of a job's events once, from the first, until the job ends or the returned function
 * is called. A visible tab that gets a slot holds a stream open; any other asks for news in turns.
 */
export function follow(
  id: string,
  onEvent: (event: JobEvent) => void,
  onLink: (up: boolean) => void,
): () => void {
  let after = "0";
  let turn = 0;
  let hangUp: (() => void) | undefined;
  let timer: number | undefined;

  function disconnect() {
    turn += 1;
    hangUp?.();
    clearTimeout(timer);
  }

  function stop() {
    disconnect();
    document.removeEventListener("visibilitychange", reconnect);
  }

  function receive(message: MessageEvent<string>) {
    const event = JSON.parse(message.data) as JobEvent;
    after = message.lastEventId;
    onEvent(event);
    if (event.type === "state" && !isActive(event)) stop();
  }

  function connect(release?: () => void) {
    const query = new URLSearchParams({ after, wait: String(Boolean(release)) });
    const source = new EventSource(`/api/v1/jobs/${encodeURIComponent(id)}/events?${query}`);
    let opened = false;
    hangUp = () => {
      source.close();
      release?.();
    };
    for (const type of EVENT_TYPES) source.addEventListener(type, receive);
    source.onopen = () => onLink((opened = true));
    // A reply's end comes here too. EventSource would not retry after an HTTP error, such as a 502.
    source.onerror = () => {
      disconnect();
      const pause = opened ? (document.hidden ? "hidden" : "polling") : "failed";
      if (!opened) onLink(false);
      timer = window.setTimeout(reconnect, PAUSE_MS[pause]);
    };
  }

  function reconnect() {
    disconnect();
    const mine = turn;
    if (document.hidden) return connect();
    void takeStreamSlot().then((release) => (mine === turn ? connect(release) : release?.()));
  }

  reconnect();
  document.addEventListener("visibilitychange", reconnect);
  return stop;
}
