import { Check, Copy } from "lucide-react";
import { useState } from "react";

import { IconButton } from "./IconButton";

/** Absent where the browser has no clipboard API, as on plain HTTP to another host. */
export function CopyButton({ text, label }: { text: string; label: string }) {
  const [copied, setCopied] = useState<string>();
  if (!navigator.clipboard || !text) return null;
  const copy = () => void navigator.clipboard.writeText(text).then(() => setCopied(text));
  return <IconButton icon={copied === text ? Check : Copy} label={label} onClick={copy} />;
}
