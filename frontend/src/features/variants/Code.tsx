import { Highlight, Prism } from "prism-react-renderer";

/** Enough of a grammar for both PTX and NVIDIA's machine code. */
Prism.languages.assembly = {
  comment: /\/\/.*|\/\*.*?\*\//,
  keyword: /(?<=^|\s)\.[a-z_]+\b/m,
  function: /(?<=^\s*(?:@!?%?\w+\s+)?)\b[A-Za-z][\w.:]*(?=[\s;])/m,
  number: /\b(?:0x[\da-f]+|\d+)\b/i,
};

/** Beyond this, colouring would hold the page up. */
const MOST_COLOURED_LINES = 4000;
const NO_THEME = { plain: {}, styles: [] };

interface Props {
  name: string;
  code: string;
  language: "cpp" | "assembly";
}

export default function Code({ name, code, language }: Props) {
  const text = code.trim();
  const coloured = (
    <Highlight code={text} language={language} theme={NO_THEME}>
      {({ tokens }) => (
        <>
          {tokens.map((line, number) => (
            <span key={number} className="line">
              {line.map(({ types, content, empty }, i) => (
                <span key={i} className={types.join(" ")}>
                  {empty ? "" : content}
                </span>
              ))}
              {"\n"}
            </span>
          ))}
        </>
      )}
    </Highlight>
  );
  return (
    <pre className="code" role="region" aria-label={name} tabIndex={0}>
      {text.split("\n").length <= MOST_COLOURED_LINES ? coloured : text}
    </pre>
  );
}
