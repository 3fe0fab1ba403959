import { Compass, TriangleAlert } from "lucide-react";
import { Link, useRouteError } from "react-router";

import { Empty } from "@/components/Empty";

export function NotFoundPage() {
  return (
    <Empty icon={Compass} title="There is no such page">
      <title>Not found · cipherlab</title>
      <Link className="button" to="/jobs">
        See the jobs
      </Link>
    </Empty>
  );
}

export function CrashPage() {
  const error = useRouteError();
  return (
    <main className="page">
      <Empty icon={TriangleAlert} title="This page stopped working">
        <p>{error instanceof Error && error.message} Running jobs are not affected.</p>
        <button className="button" onClick={() => location.reload()}>
          Reload
        </button>
      </Empty>
    </main>
  );
}
