import type { ResultOf } from "@/api/types";
import { Facts } from "@/components/Facts";
import { Figures } from "@/components/Figures";
import { Notice } from "@/components/Notice";
import { count } from "@/format/text";

export function VerifyOutcome({ result }: { result: ResultOf<"verify"> }) {
  const wrong = result.first_mismatch;
  return (
    <div className="stack">
      <Figures of={{ Passed: result.passed, Failed: result.failed, "Not run": result.not_run }} />
      {wrong && (
        <div className="stack tight">
          <h3>First mismatch</h3>
          <p className="small">
            Line {wrong.line}, {wrong.test}, from byte {wrong.byte}
          </p>
          <pre className="mono small work-example">
            {`expected\n${wrong.expected}\nactual\n${wrong.actual}`}
          </pre>
        </div>
      )}
      {result.not_run > 0 && (
        <Notice tone="warn" title="Not run">
          <ul className="work-list small">
            {result.omissions.map(({ reason, tests }) => (
              <li key={reason}>
                {count(tests, "test")}: {reason}
              </li>
            ))}
          </ul>
        </Notice>
      )}
      <Facts
        of={{
          Tests: result.suites.join(", ") || null,
          Engine: result.engine,
          Device: result.device.model,
        }}
      />
    </div>
  );
}
