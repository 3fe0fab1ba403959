import { TriangleAlert } from "lucide-react";

import { Empty } from "./Empty";
import { Loading } from "./Loading";

interface Props {
  what: string;
  queries: { error: Error | null; refetch: () => unknown }[];
}

/** Stands in for a page's content until its queries have data. */
export function Pending({ what, queries }: Props) {
  const error = queries.find((query) => query.error)?.error;
  if (!error) return <Loading>{`Loading ${what}…`}</Loading>;
  return (
    <Empty icon={TriangleAlert} title={`Could not load ${what}`}>
      <p role="alert">{error.message}</p>
      <button className="button" onClick={() => queries.forEach((query) => query.refetch())}>
        Try again
      </button>
    </Empty>
  );
}
