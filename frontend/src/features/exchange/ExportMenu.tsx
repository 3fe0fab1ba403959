import "./exchange.css";

import { Download } from "lucide-react";
import { useEffect, useRef } from "react";

const FORMATS = [
  ["csv", "CSV", "For a spreadsheet"],
  ["json", "JSON", "Everything, and can be imported"],
  ["md", "Markdown", "A table"],
  ["tex", "LaTeX", "A booktabs table"],
];

export function ExportMenu({ id }: { id: string }) {
  const menu = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const summary = menu.current?.querySelector("summary");
    function close(event: MouseEvent | KeyboardEvent) {
      const leaving =
        "key" in event ? event.key === "Escape" : !summary?.contains(event.target as Node);
      if (!leaving || !menu.current?.open) return;
      if (menu.current.contains(document.activeElement)) summary?.focus();
      menu.current.open = false;
    }
    const listening = new AbortController();
    document.addEventListener("click", close, listening);
    document.addEventListener("keydown", close, listening);
    return () => listening.abort();
  }, []);
  return (
    <details ref={menu} className="export-menu">
      <summary className="button">
        <Download /> Export
      </summary>
      <div>
        {FORMATS.map(([format, name, use]) => (
          <a key={format} href={`/api/v1/jobs/${id}/export?format=${format}`} download>
            {name} <span className="muted small">{use}</span>
          </a>
        ))}
      </div>
    </details>
  );
}
