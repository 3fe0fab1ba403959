import { useSyncExternalStore } from "react";

/** On a touch screen a drag must scroll the page. */
export const canZoom = !matchMedia("(pointer: coarse)").matches;

const narrow = matchMedia("(width < 560px)");

function subscribe(listener: () => void) {
  narrow.addEventListener("change", listener);
  return () => narrow.removeEventListener("change", listener);
}

/** Whether the screen is a phone's. */
export const useCompact = () => useSyncExternalStore(subscribe, () => narrow.matches);
