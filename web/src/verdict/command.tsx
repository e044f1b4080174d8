import { CopyButton } from "../ui/controls";

/** As much of a shell command as fits on a line, and a button that copies all of it. */
export function Command({ text, label, primary }: { text: string; label: string; primary?: boolean }) {
  return (
    <span class="command-line">
      <code title={text}>{text.replace(/\\\n\s*/g, "")}</code>
      <CopyButton text={text} label={label} primary={primary} />
    </span>
  );
}
