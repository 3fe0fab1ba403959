import { useSyncExternalStore } from "react";

const STORAGE_KEY = "cipherlab.theme";
const systemDark = matchMedia("(prefers-color-scheme: dark)");
const listeners = new Set<() => void>();

/** Put the chosen theme, or else the system's, on the page, and read back what charts need. */
function apply(chosen: string | null) {
  const dark = chosen ? chosen === "dark" : systemDark.matches;
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  const token = (name: string) =>
    getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
  return { dark, token };
}

function stored() {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null; // the browser blocks storage
  }
}

let theme = apply(stored());

function change(chosen: string | null) {
  theme = apply(chosen);
  listeners.forEach((listener) => listener());
}

systemDark.addEventListener("change", () => change(stored()));

export function toggleTheme() {
  const chosen = theme.dark ? "light" : "dark";
  change(chosen);
  try {
    localStorage.setItem(STORAGE_KEY, chosen);
  } catch {
    // The choice lasts until the page is closed.
  }
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export type Theme = typeof theme;

/** A new object after each change of theme, so that charts redraw. */
export function useTheme(): Theme {
  return useSyncExternalStore(subscribe, () => theme);
}
