import { encode } from "uqr";
import "./forms.css";

/** Black on white in either theme, with the margin that cameras need. */
export function QrCode({ link }: { link: string }) {
  const { data, size } = encode(link, { border: 4, ecc: "M" });
  const squares = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return (
    <svg class="qr-code" viewBox={`0 0 ${size} ${size}`} role="img" aria-label="The link as a QR code">
      <path d={squares.join("")} />
    </svg>
  );
}
