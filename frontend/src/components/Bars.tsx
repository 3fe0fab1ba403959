import "./bars.css";

interface Props {
  name: string;
  bars: { name: string; value: number; text: string }[];
  max: number;
}

/** A few named amounts, each beside a bar of its length. */
export function Bars({ name, bars, max }: Props) {
  return (
    <table className="bars" aria-label={name}>
      <tbody>
        {bars.map(({ name, value, text }) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            <td>
              <div>
                <div style={{ width: `${Math.min(100, (100 * value) / max)}%` }} />
              </div>
            </td>
            <td>{text}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
