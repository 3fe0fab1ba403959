import { LoaderCircle } from "lucide-react";

export function Loading({ children = "Loading…" }: { children?: string }) {
  return (
    <div className="empty" role="status">
      <LoaderCircle className="spin" />
      {children}
    </div>
  );
}
