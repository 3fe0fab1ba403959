import { useSearchParams } from "react-router";

export type Changes = Record<string, string | number | null | undefined>;

/** A view's state, kept in the URL's query so that the address restores it. */
export function useAddress() {
  const [search, setSearch] = useSearchParams();
  return {
    search,
    /** The parameter if it is one of the options, or else the first of them. */
    oneOf: <T extends string>(name: string, options: readonly [T, ...T[]]): T =>
      options.find((option) => option === search.get(name)) ?? options[0],
    whole(name: string) {
      const text = search.get(name) ?? "";
      return /^\d+$/.test(text) ? Number(text) : undefined;
    },
    /** Null, undefined or an empty text removes a parameter. */
    update(changes: Changes) {
      const next = new URLSearchParams(location.search); // `search` lags while a render is pending
      for (const [name, value] of Object.entries(changes)) {
        if (value == null || value === "") next.delete(name);
        else next.set(name, String(value));
      }
      setSearch(next, { replace: true });
    },
  };
}
