import { useState } from "react";

/** What the reader has typed over a stored value. It is undefined until they type. */
export function useDraft() {
  const [draft, setDraft] = useState<string>();
  return {
    draft,
    setDraft,
    /** Call once this render's draft is stored. What was typed in the meantime stays. */
    saved: () => setDraft((now) => (now === draft ? undefined : now)),
  };
}
